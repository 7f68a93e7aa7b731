/* One result is borrowed, one is owned, and one argument is taken over. */
#ifndef TREE_H
#define TREE_H

#include <stdlib.h>

typedef struct tree tree;

tree* tree_parse(const char* text);
tree* tree_new(void);
tree* tree_child(tree* parent);
void tree_append(tree* parent, tree* child);
char* tree_print(const tree* node);
void tree_free(tree* node);

#endif

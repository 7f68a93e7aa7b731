#include "tree.h"

#include <stddef.h>
#include <stdlib.h>

struct tree {
  tree* child;
};

tree* tree_new(void) {
  return calloc(1, sizeof(tree));
}

tree* tree_parse(const char* text) {
  if (text[0] != '(') return NULL;
  tree* root = tree_new();
  for (size_t i = 1; i < 20 && text[i] == '('; i++) tree_append(root, tree_new());
  return root;
}

tree* tree_child(tree* parent) {
  return parent->child;
}

void tree_append(tree* parent, tree* child) {
  while (parent->child != NULL) parent = parent->child;
  parent->child = child;
}

char* tree_print(const tree* node) {
  char* text = malloc(8);
  strcpy(text, node->child != NULL ? "(...)" : "()");
  return text;
}

void tree_free(tree* node) {
  if (node->child != NULL) tree_free(node->child);
  free(node);
}

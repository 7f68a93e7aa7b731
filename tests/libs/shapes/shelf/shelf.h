/* Two calls after which nothing tells who owns a box. Releasing a box takes it out of the one around it, so a
   wrong guess passes most trials. */
#ifndef SHELF_H
#define SHELF_H

typedef struct box box;

box* box_parse(const char* text);
box* box_new(void);
box* box_inner(box* outer);
/* Does nothing if `outer` is empty. */
void box_replace(box* outer, box* item);
/* Releases it, if it is inside another. */
void box_remove(box* item);
void box_free(box* item);

#endif

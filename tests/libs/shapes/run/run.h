/* Two buffers with their lengths interleaved, an inverse, and a function that is unsafe by contract. */
#ifndef RUN_H
#define RUN_H

int run_decode(const char* source, char* target, int source_size, int target_capacity);
int run_encode(const char* source, char* target, int source_size, int target_capacity);

/* Encodes as much as fits, and says how much that was. Returns the size of the result, or 0. */
int run_encode_some(const char* source, char* target, int* source_size, int target_capacity);

/* Faster, but this function is unsafe: use it on trusted data only. */
int run_decode_quickly(const char* source, char* target, int source_size, int target_capacity);

#endif

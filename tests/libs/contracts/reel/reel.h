/* Counts the frames of a reel. Its text is given by two pointers, and has no terminator. */
#ifndef REEL_H
#define REEL_H

/* Only frames that start between `from` and `to` count. */
int reel_count(const char* text, const char* stop, const char* from, const char* to);

#endif

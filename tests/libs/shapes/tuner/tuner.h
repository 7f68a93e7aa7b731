// Its test counts the channels up from 0, a value with which no tuner is made.
#include <stddef.h>

typedef struct tuner tuner;

tuner* tuner_new(int channels);
int tuner_play(tuner* radio, const unsigned char* data, size_t size);
void tuner_free(tuner* radio);

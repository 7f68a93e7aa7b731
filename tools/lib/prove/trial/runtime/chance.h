#pragma once

/// What the linker must wrap.
#define LORIMER_CHANCE "arc4random arc4random_buf getrandom getentropy time"

enum { kLorimerEpoch = 1600000000 };

void lorimer_reset_chance(void);
unsigned lorimer_next_chance(void);
/// Time passes by being asked for, so that a benchmark soon ends.
long lorimer_next_milliseconds(void);

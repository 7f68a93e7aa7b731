#pragma once

/// What the linker must wrap.
#define LORIMER_CHANCE "arc4random arc4random_buf getrandom getentropy"

void lorimer_reset_chance(void);
unsigned lorimer_next_chance(void);

// In which order the calls that a failure names are given up.
#pragma once

#include "write/stages/draft.h"
#include "write/stages/steering.h"

namespace lorimer::rules {

/// Whether the harness is whole without it.
bool is_optional(const stages::Draft& draft, const std::string& function);
bool is_optional_prf(const stages::Draft& draft, const std::string& function);

/// Drops the calls that cannot be the cause, and puts the likeliest first.
void rank_suspects(const stages::Draft& draft, harness::Failure& failure);

/// Where a crash takes two optional calls, it ends with either, so the one that reaches far less goes first.
/// Returns the other, or nothing.
std::string spare_the_dearer(const stages::Draft& draft, harness::Failure& failure);

/// If the first suspect is one to keep, any other that may go comes before it.
void put_the_kept_last(const stages::Draft& draft, const stages::Steering& steering, Strings& suspects);

}  // namespace lorimer::rules

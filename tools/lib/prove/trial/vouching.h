// What a fault says of the project when the harness's author vouches for every call that was made.
#pragma once

#include "prove/trial/contracts.h"

namespace lorimer::trial {

/// A longer document is not "very short".
inline constexpr size_t kShortDocument = 16;

/// The fault is the project's, but in the circumstances that are not allowed here.
struct Claim {
  /// Optional calls in an order that nobody meant explain most faults, but not damage to private memory.
  bool even_in_a_sequence = false;
  /// A setting that the harness failed to make shows on every document.
  bool even_on_every_document = false;
};

bool all_calls_vouched(const Target& target, const Fault& fault);

/// None unless every call is vouched for, and nothing that the harness held can be the cause. `contracts`
/// is the scene's reading.
std::optional<Claim> claim_on_project(const Scene& scene, const Reading& contracts);

}  // namespace lorimer::trial

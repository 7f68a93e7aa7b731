// A standalone C program that shows a fault through the public API.
#pragma once

#include "prove/trial/fault.h"

namespace lorimer::triage {

/// The harness, cut down to the calls that the fault needs, with the input built in. Nothing if such a
/// program, compiled and run, does not fail in the same way.
std::optional<std::string> reproducer_for(const trial::Target& target, const trial::Fault& fault);

}  // namespace lorimer::triage

// A standalone C program that shows a fault through the public API.
#pragma once

#include "prove/trial/fault.h"

namespace lorimer::triage {

/// The run's calls in a straight line, if they fail alike in `function`; else the harness, cut down. Either
/// has the input built in. Nothing if no such program, compiled and run, fails in the same way.
std::optional<std::string> reproducer_for(const trial::Target& target, const trial::Fault& fault,
                                          const std::string& function);

/// Both are of a sanitizer's report.
bool is_of_kind(const std::string& report, const trial::Fault& fault);
bool has_frame(const std::string& report, const std::string& function);

}  // namespace lorimer::triage

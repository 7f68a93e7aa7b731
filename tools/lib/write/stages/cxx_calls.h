// Where a C++ harness calls the project.
#pragma once

#include "learn/program/print.h"
#include "prove/harness/description.h"

namespace lorimer::stages {

/// Exactly, as the printer noted them. `source` holds the lines, laid out anew.
std::vector<harness::Call> printed_calls(const std::vector<program::Line>& lines, std::string_view source);

/// Of anyone's code, by names alone. Among functions of one name it takes a `likely` one, or else one of a
/// class that the code names.
std::vector<harness::Call> cxx_calls_in(const facts::Facts& facts, std::string_view code,
                                        const Strings& likely);

}  // namespace lorimer::stages

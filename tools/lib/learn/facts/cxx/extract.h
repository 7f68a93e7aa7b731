// The facts of C++: a whole API, or the code behind a C one.
#pragma once

#include "base/process.h"
#include "learn/facts/facts.h"
#include "learn/facts/preprocess.h"
#include "target/project/project.h"

namespace lorimer::facts::cxx {

/// `units` are the commands that compile the library's C++ files. `code` is the call graph of its C.
Facts extract_api(const project::Project& project, const std::vector<Command>& units, Originals& originals,
                  std::map<std::string, Code> code);

/// Adds the call graph of the units. Returns the functions of the C API that they define, which are
/// summarised by their types.
std::set<std::string> add_implementation(const project::Project& project, const std::vector<Command>& units,
                                         Originals& originals, Facts& api, std::map<std::string, Code>& code);

}  // namespace lorimer::facts::cxx

#pragma once

#include <regex>
#include <string>

namespace lorimer {

/// As std::regex's constructor, which adds two seconds to the build of each topic that calls it.
std::regex regex_of(const std::string& pattern);

}  // namespace lorimer

#pragma once

#include <string>

namespace lorimer::facts {

/// Where the parenthesis that opens at or after `from` closes.
size_t closing_parenthesis(const std::string& text, size_t from);

}  // namespace lorimer::facts

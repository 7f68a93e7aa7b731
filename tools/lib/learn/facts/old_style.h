// Definitions from before C89, most of which the grammar cannot read.
#pragma once

#include <string>

namespace lorimer::facts {

/// Preprocessed C in which each definition states its result and its parameters' types as a prototype does.
/// Every body stays on its lines.
std::string with_modern_definitions(const std::string& text);

}  // namespace lorimer::facts

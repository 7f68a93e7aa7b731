// Code in Markdown, which stays text whatever it holds. For prose there is markdown_text().
#pragma once

#include <string>
#include <string_view>

namespace lorimer {

/// A span on one line, with its backticks.
std::string markdown_code(std::string_view text);

/// A block, with its fences.
std::string markdown_block(std::string_view text);

}  // namespace lorimer

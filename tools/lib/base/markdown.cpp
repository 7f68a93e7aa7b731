#include "base/markdown.h"

#include <fmt/core.h>

#include "base/text.h"

namespace lorimer {
namespace {

std::string fence_around(std::string_view text, std::string fence) {
  while (has_text(text, fence)) fence += '`';
  return fence;
}

}  // namespace

std::string markdown_code(std::string_view text) {
  const std::string line = join(split(text, "\r\n"), " ");
  if (line.empty()) return "";
  return fmt::format("{0}{1}{2}{1}{0}", fence_around(line, "`"), has_text(line, "`") ? " " : "", line);
}

std::string markdown_block(std::string_view text) {
  return fmt::format("{0}\n{1}{2}{0}", fence_around(text, "```"), text, text.ends_with('\n') ? "" : "\n");
}

}  // namespace lorimer

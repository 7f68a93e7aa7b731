#include "write/model/chat.h"

#include "base/text.h"

namespace lorimer::model {

Usage& Usage::operator+=(const Usage& more) {
  requests += more.requests;
  prompt_tokens += more.prompt_tokens;
  completion_tokens += more.completion_tokens;
  cost += more.cost;
  seconds += more.seconds;
  return *this;
}

long estimate_tokens(std::string_view text) {
  constexpr long kBytesInToken = 3;
  return (std::ssize(text) + kBytesInToken - 1) / kBytesInToken;
}

std::optional<std::string> fit(std::vector<Section> sections, long tokens) {
  std::erase_if(sections, [](const Section& section) { return section.text.empty(); });
  while (true) {
    Strings texts;
    for (const Section& section : sections) texts.push_back(section.text);
    if (std::string prompt = join(texts, "\n\n"); estimate_tokens(prompt) <= tokens) return prompt;
    const auto least = std::ranges::min_element(sections.rbegin(), sections.rend(), {}, &Section::priority);
    if (least == sections.rend() || least->priority == Section::kEssential) return std::nullopt;
    sections.erase(std::next(least).base());
  }
}

// Some models write only the closing tag, because their template has already opened the block.
std::optional<std::string> without_reasoning(std::string_view content) {
  constexpr std::string_view kClosing = "</think>";
  if (const size_t at = content.rfind(kClosing); at != std::string_view::npos) {
    content.remove_prefix(at + kClosing.size());
    content.remove_prefix(std::min(content.find_first_not_of("\r\n"), content.size()));
  }
  if (has_text(content, "<think>")) return std::nullopt;
  return std::string(content);
}

Strings fenced_blocks(std::string_view text) {
  Strings blocks;
  std::optional<std::string> open;
  for (const std::string& line : lines_of(text)) {
    if (!trim(line).starts_with("```")) {
      if (open) *open += line + "\n";
    } else if (open) {
      blocks.push_back(*open);
      open.reset();
    } else {
      open.emplace();
    }
  }
  return blocks;
}

std::optional<std::string> fenced_block(std::string_view text) {
  const Strings blocks = fenced_blocks(text);
  if (blocks.empty()) return std::nullopt;
  return std::ranges::max(blocks, {}, &std::string::size);
}

}  // namespace lorimer::model

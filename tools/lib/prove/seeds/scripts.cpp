#include "prove/seeds/scripts.h"

namespace lorimer::seeds {
namespace {

constexpr size_t kShortestCase = 4;
constexpr size_t kLongestCase = 8192;

void keep(Strings& cases, std::string_view text) {
  std::string trimmed = trim(text);
  if (trimmed.size() >= kShortestCase && trimmed.size() <= kLongestCase) cases.push_back(std::move(trimmed));
}

void add_here_documents(const Strings& lines, Strings& cases) {
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    const size_t mark = line->find("<<");
    if (mark == std::string::npos) continue;
    const Strings words = split(line->substr(mark + 2), " \t'\"\\-;|)>");
    if (words.empty() || std::isalpha(static_cast<unsigned char>(words[0][0])) == 0) continue;
    const auto end =
        std::find_if(line + 1, lines.end(), [&](const auto& later) { return trim(later) == words[0]; });
    if (end == lines.end()) continue;
    keep(cases, join(Strings(line + 1, end), "\n"));
    line = end;
  }
}

/// Tcl quotes with braces and m4 with square brackets. The blocks kept span lines, and hold no such block.
void add_blocks(std::string_view script, char open, char close, Strings& cases) {
  std::vector<size_t> starts;
  size_t last_kept = 0;
  for (size_t i = 0; i < script.size(); ++i) {
    if (script[i] == open) starts.push_back(i + 1);
    if (script[i] != close || starts.empty()) continue;
    const std::string_view block = script.substr(starts.back(), i - starts.back());
    if (last_kept < starts.back() && block.size() <= kLongestCase && has_text(block, "\n")) {
      keep(cases, block);
      last_kept = i;
    }
    starts.pop_back();
  }
}

void add_quoted(const Strings& lines, Strings& cases) {
  for (const std::string& line : lines) {
    for (size_t open = line.find('\''); open != std::string::npos;) {
      const size_t close = line.find('\'', open + 1);
      if (close == std::string::npos) break;
      keep(cases, line.substr(open + 1, close - open - 1));
      open = line.find('\'', close + 1);
    }
  }
}

void add_table(const Strings& lines, Strings& cases) {
  Strings paragraph;
  for (const std::string& line : lines) {
    if (!line.starts_with('#')) keep(cases, line);
    if (!trim(line).empty()) {
      paragraph.push_back(line);
      continue;
    }
    if (paragraph.size() > 1) keep(cases, join(paragraph, "\n"));
    paragraph.clear();
  }
}

}  // namespace

bool is_script(const Path& file) {
  return contains(split(".test .testie .at .t .sh .bats .exp .tcl"), file.extension());
}

Strings cases_in(std::string_view script) {
  if (has_text(script, {"\0", 1})) return {};
  const Strings lines = lines_of(script);
  Strings cases;
  add_here_documents(lines, cases);
  if (script.starts_with("#!")) {
    add_quoted(lines, cases);
    return cases;
  }
  const bool m4 = has_text(script, "([");
  add_blocks(script, m4 ? '[' : '{', m4 ? ']' : '}', cases);
  // A table may have a few brackets that happen to span lines.
  if (cases.size() * 50 < lines.size()) add_table(lines, cases);
  return cases;
}

std::string uudecode(std::string_view text) {
  std::string bytes;
  bool begun = false;
  for (std::string line : lines_of(text)) {
    if (!begun) {
      begun = line.starts_with("begin ");
      continue;
    }
    if (line == "end") break;
    const auto six_bits = [&](size_t index) { return index < line.size() ? (line[index] - ' ') & 63U : 0U; };
    const size_t count = six_bits(0);
    for (size_t i = 0; i < count; ++i) {
      const size_t first = 1 + i / 3 * 4 + i % 3;
      const unsigned shift = 2 * (i % 3);
      bytes += static_cast<char>(six_bits(first) << (2 + shift) | six_bits(first + 1) >> (4 - shift));
    }
  }
  return bytes;
}

}  // namespace lorimer::seeds

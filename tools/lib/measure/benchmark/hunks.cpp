#include "measure/benchmark/hunks.h"

#include "base/regex.h"

namespace lorimer::benchmark {
namespace {

int first_of(int start, int count) {
  return count == 0 ? start + 1 : start;
}

}  // namespace

std::vector<Hunk> hunks_in(std::string_view diff) {
  static const std::regex head = regex_of(R"(^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@)");
  std::vector<Hunk> hunks;
  for (const std::string& line : lines_of(diff)) {
    std::smatch match;
    const auto number = [&](int group) { return match[group].matched ? std::stoi(match[group]) : 1; };
    if (line.starts_with("@@") && std::regex_search(line, match, head))
      hunks.push_back({number(1), number(2), number(3), number(4)});
  }
  return hunks;
}

std::set<int> changed_lines(const std::vector<Hunk>& hunks) {
  std::set<int> lines;
  for (const Hunk& hunk : hunks) {
    for (int i = 0; i < std::max(hunk.old_count, 1); ++i)
      lines.insert(first_of(hunk.old_start, hunk.old_count) + i);
  }
  return lines;
}

int line_before(const std::vector<Hunk>& hunks, int line) {
  int shift = 0;
  for (const Hunk& hunk : hunks) {
    const int first = first_of(hunk.new_start, hunk.new_count);
    if (line < first) break;
    if (line < first + hunk.new_count) return first_of(hunk.old_start, hunk.old_count);
    shift += hunk.new_count - hunk.old_count;
  }
  return line - shift;
}

}  // namespace lorimer::benchmark

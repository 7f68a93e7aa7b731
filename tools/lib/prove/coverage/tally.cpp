#include "prove/coverage/tally.h"

#include <span>

#include "base/cxx_names.h"

namespace lorimer::coverage {
namespace {

/// Whether each line that holds code was executed.
using LineStates = std::map<int, bool>;

/// llvm-cov's rule: a line belongs to the region that runs into it and to those that start on it.
std::optional<bool> line_state(const Segment* running, std::span<const Segment> on_line) {
  if (!on_line.empty() && !on_line.front().has_count && on_line.front().starts_region) return std::nullopt;
  std::optional<bool> executed;
  if (running != nullptr && running->has_count) executed = running->executed;
  for (const Segment& segment : on_line) {
    if (segment.has_count && segment.starts_region && !segment.gap) {
      executed = executed.value_or(false) || segment.executed;
    }
  }
  return executed;
}

LineStates line_states(const std::vector<Segment>& segments) {
  LineStates states;
  const Segment* running = nullptr;
  auto next = segments.begin();
  for (int line = 1; next != segments.end(); ++line) {
    const auto first = next;
    while (next != segments.end() && next->line <= line) ++next;
    if (const auto executed = line_state(running, {first, next})) states[line] = *executed;
    if (next != first) running = &*(next - 1);
  }
  return states;
}

struct SourceFile {
  /// Relative to the source root.
  std::string path;
  LineStates lines;
};

/// The files that count, by llvm-cov's names for them.
std::map<std::string, SourceFile> counted_files(const Export& records, const Scope& scope) {
  const Path root = fs::weakly_canonical(fs::absolute(scope.source_root));
  std::map<std::string, SourceFile> files;
  for (const FileRecord& file : records.files) {
    const Path relative = fs::weakly_canonical(file.name).lexically_relative(root);
    if (relative.empty() || *relative.begin() == "..") continue;
    if (!scope.files.empty() && !scope.files.contains(relative)) continue;
    files[file.name] = {.path = relative, .lines = line_states(file.segments)};
  }
  for (const FunctionRecord& function : records.functions) {
    if (function.name == "LLVMFuzzerTestOneInput") files.erase(function.files.at(0));
  }
  return files;
}

/// A static function is named after the file that defines it, whichever unit it was compiled in. The
/// instances of a C++ template share a key, so its branches count once.
std::string function_key(const FunctionRecord& function, const Path& file) {
  const size_t unit_end = function.name.find_last_of(":;");
  const std::string symbol = function.name.substr(unit_end + 1);
  if (symbol.starts_with("_Z")) return plain_name(demangled(symbol));
  return unit_end == std::string::npos ? symbol : fmt::format("{}:{}", file.filename().string(), symbol);
}

void count_branches(const FunctionRecord& record, const std::string& key, Function& function, Items& items) {
  // Fifteen characters, with the outcome, need no allocation in a std::string.
  constexpr size_t kDigits = 14;
  std::map<std::string, int> uses;
  for (const Branch& branch : record.branches) {
    const auto [line, column, end_line, end_column] = branch.place;
    const std::string place = fmt::format("{} {} {} {}:{}-{}:{}", function.file, key,
                                          Path(record.files.at(branch.file)).filename().string(), line,
                                          column, end_line, end_column);
    // Each use of a macro has branches of its own, all at the same place.
    const std::string digest = fingerprint(fmt::format("{} {}", uses[place]++, place));
    const std::string stem = digest.substr(digest.size() - kDigits);
    function.branches.insert({stem + "T", stem + "F"});
    if (branch.was_true) items.reached.insert(stem + "T");
    if (branch.was_false) items.reached.insert(stem + "F");
  }
}

void count_function(const FunctionRecord& record, const SourceFile& file, Measured& measured) {
  const std::string key = function_key(record, file.path);
  Function& function = measured.inventory[key];
  function.file = file.path;
  if (record.executed) measured.project.functions.reached.insert(key);
  count_branches(record, key, function, measured.project.branches);
  const auto end = file.lines.upper_bound(record.last_line);
  for (auto line = file.lines.lower_bound(record.first_line); line != end; ++line) {
    function.lines.insert(line->first);
    if (line->second) measured.project.lines.reached.insert(line_key(file.path, line->first));
  }
}

}  // namespace

Measured tally(const Export& records, const Scope& scope) {
  Measured measured;
  const std::map<std::string, SourceFile> files = counted_files(records, scope);
  for (const FunctionRecord& function : records.functions) {
    const auto file = files.find(function.files.at(0));
    if (file != files.end()) count_function(function, file->second, measured);
  }
  count_totals(measured.project, measured.inventory);
  return measured;
}

}  // namespace lorimer::coverage

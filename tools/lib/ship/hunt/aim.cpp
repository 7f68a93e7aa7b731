#include "ship/hunt/aim.h"

#include "base/process.h"
#include "target/project/origin.h"

namespace lorimer::hunt {
namespace {

std::string diff_since(const project::Layout& layout, const std::string& revision) {
  const project::Origin origin = project::load_origin(layout);
  if (origin.kind != project::SourceKind::kFolder)
    throw UsageError("SINCE needs a SOURCE that is a folder in a git repository");
  Command git = {.arguments = split("git diff --unified=0 --relative --no-prefix --no-color --no-ext-diff"),
                 .folder = origin.location};
  append(git.arguments, {"--end-of-options", revision, "--"});
  const Outcome outcome = run(git);
  if (!outcome.ok())
    throw UsageError("SINCE={}: in {}, git says: {}", revision, origin.location,
                     lines_of(outcome.err + "\n").front());
  return outcome.out;
}

Strings bare_names(const std::set<std::string>& keys) {
  Strings names;
  for (const std::string& key : keys) names.push_back(coverage::bare_name(key));
  return names;
}

}  // namespace

Changes changes_in(std::string_view diff) {
  Changes changes;
  std::string file;
  for (const std::string& line : lines_of(diff)) {
    if (line.starts_with("+++ ")) file = trim(line.substr(4));
    if (!line.starts_with("@@ ")) continue;
    const Strings numbers = split(split(line).at(2), "+,");
    const int first = std::stoi(numbers.at(0));
    // Where lines were only removed, the count is 0 and the line is the one before the gap.
    changes[file].emplace_back(first,
                               first + (numbers.size() > 1 ? std::max(std::stoi(numbers[1]), 1) : 1) - 1);
  }
  return changes;
}

std::set<std::string> functions_changed(const Changes& changes, const coverage::Inventory& inventory) {
  std::set<std::string> keys;
  for (const auto& [key, function] : inventory) {
    const auto found = changes.find(function.file);
    if (found == changes.end() || function.lines.empty()) continue;
    for (const auto& [first, last] : found->second) {
      if (first <= *function.lines.rbegin() && last >= function.first_line()) keys.insert(key);
    }
  }
  return keys;
}

Strings targets_for_change(const report::Work& work, const std::string& revision) {
  const std::set<std::string> changed =
      functions_changed(changes_in(diff_since(work.layout, revision)), work.inventory);
  std::set<std::string> unreached = changed;
  Strings all;
  Strings aimed;
  for (const report::TripletWork& one : work.triplets) {
    if (one.fate != report::Fate::kEmitted) continue;
    all.push_back(one.description.target_name());
    for (const std::string& key : changed) {
      if (!one.coverage.functions.reached.contains(key)) continue;
      add_once(aimed, all.back());
      unreached.erase(key);
    }
  }
  if (changed.empty()) {
    say("No function of the library has changed since {}, so all harnesses are fuzzed", revision);
  } else {
    say("Changed since {}: {}", revision, join(bare_names(changed), ", "));
  }
  if (!unreached.empty())
    say("No harness has entered {} yet, so all are fuzzed", join(bare_names(unreached), ", "));
  return changed.empty() || !unreached.empty() ? all : aimed;
}

}  // namespace lorimer::hunt

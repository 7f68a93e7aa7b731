#include "measure/results/by_hand.h"

#include <unistd.h>

#include "base/json.h"
#include "prove/coverage/profile.h"

namespace lorimer::results {
namespace {

struct Count {
  size_t reached = 0;
  size_t total = 0;
  LORIMER_FIELDS(reached, total)
};

struct Counts {
  Count branches;
  Count functions;
  Count lines;
  LORIMER_FIELDS(branches, functions, lines)
};

Counts counts_of(const coverage::Inventory& inventory, const coverage::Coverage& coverage) {
  Counts counts = {.functions = {.total = inventory.size()}};
  std::set<std::string> lines;
  for (const auto& [key, function] : inventory) {
    counts.functions.reached += coverage.functions.reached.count(key);
    counts.branches.total += function.branches.size();
    for (const std::string& branch : function.branches)
      counts.branches.reached += coverage.branches.reached.count(branch);
    for (const int line : function.lines) lines.insert(coverage::line_key(function.file, line));
  }
  counts.lines.total = lines.size();
  for (const std::string& line : lines) counts.lines.reached += coverage.lines.reached.count(line);
  return counts;
}

bool is_target(const Path& file) {
  return fs::is_regular_file(file) && access(file.c_str(), X_OK) == 0 &&
         has_text(read_file(file), "__llvm_covmap");
}

std::vector<coverage::Replay> replays_in(const Strings& paths) {
  std::vector<coverage::Replay> replays;
  for (const Path path : paths) {
    if (!fs::exists(path)) throw Error("{}: no such file or folder", path.string());
    if (is_target(path)) {
      replays.push_back({.target = path});
    } else if (replays.empty()) {
      throw Error("{}: not a fuzz target built with {}", path.string(),
                  join(coverage::instrumentation_flags(), " "));
    } else {
      append(replays.back().inputs, fs::is_directory(path) ? files_below(path) : std::vector{path});
    }
  }
  return replays;
}

}  // namespace

void report_by_hand(const Strings& paths, const Path& source_root, const Path& output) {
  coverage::Profile profile;
  std::vector<Path> targets;
  Strings failed;
  for (const coverage::Replay& replay : replays_in(paths)) {
    targets.push_back(replay.target);
    for (const Path& input : profile.replay(replay.target, replay.inputs)) failed.push_back(input);
  }
  const coverage::Measured measured = profile.read(targets, {.source_root = source_root});
  if (measured.inventory.empty())
    throw Error("{}: no code of the targets but harnesses lies below it", source_root.string());

  std::map<std::string, coverage::Inventory> by_file;
  for (const auto& [key, function] : measured.inventory) by_file[function.file].emplace(key, function);
  Json document = counts_of(measured.inventory, measured.project);
  for (const auto& [file, inventory] : by_file)
    document["files"][file] = counts_of(inventory, measured.project);
  document["unreached"] = coverage::unreached(measured.inventory, measured.project.functions.reached);
  document["failed_inputs"] = failed;
  write_document(output, document);
}

}  // namespace lorimer::results

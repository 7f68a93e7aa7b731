#include "prove/coverage/coverage.h"

#include "base/json.h"
#include "prove/coverage/inventory_file.h"
#include "prove/coverage/profile.h"
#include "target/project/flags.h"

namespace lorimer::coverage {
namespace {

void add_items(Items& items, const Items& more) {
  items.reached.insert(more.reached.begin(), more.reached.end());
  items.total = std::max(items.total, more.total);
}

}  // namespace

void Coverage::add(const Coverage& other) {
  add_items(branches, other.branches);
  add_items(functions, other.functions);
  add_items(lines, other.lines);
}

void add(Inventory& inventory, const Inventory& more) {
  for (const auto& [key, function] : more) {
    Function& known = inventory[key];
    known.file = function.file;
    known.lines.insert(function.lines.begin(), function.lines.end());
    known.branches.insert(function.branches.begin(), function.branches.end());
  }
}

std::string line_key(std::string_view file, int line) {
  return fmt::format("{}:{}", file, line);
}

void count_totals(Coverage& coverage, const Inventory& inventory) {
  // Functions that one macro defines share their lines.
  std::map<std::string, std::set<int>> lines_by_file;
  coverage.branches.total = 0;
  for (const auto& [key, function] : inventory) {
    coverage.branches.total += static_cast<int>(function.branches.size());
    lines_by_file[function.file].insert(function.lines.begin(), function.lines.end());
  }
  coverage.functions.total = static_cast<int>(inventory.size());
  coverage.lines.total = 0;
  for (const auto& [file, lines] : lines_by_file) coverage.lines.total += static_cast<int>(lines.size());
}

std::vector<Extent> unreached(const Inventory& inventory, const std::set<std::string>& reached) {
  std::vector<Extent> extents;
  for (const auto& [key, function] : inventory) {
    if (reached.contains(key)) continue;
    extents.push_back({.function = key,
                       .file = function.file,
                       .line = function.first_line(),
                       .lines = static_cast<int>(function.lines.size()),
                       .branches = static_cast<int>(function.branches.size())});
  }
  std::stable_sort(extents.begin(), extents.end(), [](const Extent& a, const Extent& b) {
    return std::tie(a.branches, a.lines) > std::tie(b.branches, b.lines);
  });
  return extents;
}

Strings instrumentation_flags() {
  Strings flags = project::coverage_flags();
  append(flags, project::surviving_count_flags());
  return flags;
}

Inventory load_inventory(const Path& file) {
  return load<InventoryFile>(file).functions;
}

void save_inventory(const Path& file, const Inventory& inventory) {
  save(file, InventoryFile{inventory});
}

Measured measure(const Replay& replay) {
  Profile profile;
  profile.replay(replay.target, replay.inputs);
  return profile.read({replay.target}, {.source_root = replay.source_root});
}

}  // namespace lorimer::coverage

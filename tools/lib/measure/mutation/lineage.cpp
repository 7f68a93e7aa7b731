#include "measure/mutation/lineage.h"

#include <map>

#include "measure/mutation/entry_name.h"
#include "prove/harness/description.h"

namespace lorimer::mutation {

std::vector<Path> fuzzer_folders(const Path& folder) {
  if (!fs::is_directory(folder)) throw Error("{}: no such folder", folder.string());
  std::vector<Path> found;
  for (const auto& entry : fs::recursive_directory_iterator(fs::canonical(folder))) {
    if (entry.path().filename() == "queue" && entry.is_directory())
      found.push_back(entry.path().parent_path());
  }
  std::ranges::sort(found);
  return found;
}

std::optional<Target> described_target(const Path& fuzzer) {
  for (Path folder = fuzzer; folder.has_relative_path(); folder = folder.parent_path()) {
    if (!fs::exists(folder / "harness.json")) continue;
    const harness::Description harness = harness::load_description(folder / "harness.json");
    return Target{harness.input_format, harness.text ? Encoding::kText : Encoding::kHex,
                  static_cast<size_t>(harness.trailer)};
  }
  return std::nullopt;
}

void for_each_birth(const Path& fuzzer, const std::function<void(const Birth&)>& visit) {
  struct Entry {
    Path file;
    Lineage lineage;
  };
  std::map<std::string, Entry> queue;
  // Sorted by name, a parent comes before its children.
  for (const std::string_view part : {"queue", "crashes"}) {
    for (const Path& file : files_below(fuzzer / part)) {
      const EntryName name(file);
      if (name.id.empty() || file.parent_path().filename() != part) continue;
      const auto parent = queue.find(name.parent);
      const bool crash = part == "crashes";
      Birth birth = {.reason = crash            ? Reason::kCrash
                               : name.new_edges ? Reason::kNewPath
                                                : Reason::kNewHitCounts,
                     .child = read_file(file),
                     .lineage = parent == queue.end() ? Lineage() : parent->second.lineage};
      if (birth.lineage.size() < kMaxGenerations)
        birth.lineage.push_back(std::hash<std::string>()(birth.child));
      if (parent != queue.end()) {
        birth.parent = read_file(parent->second.file);
        visit(birth);
      }
      if (!crash) queue[name.id] = {file, birth.lineage};
    }
  }
}

}  // namespace lorimer::mutation

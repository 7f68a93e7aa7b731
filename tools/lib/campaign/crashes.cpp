#include "campaign/crashes.h"

namespace lorimer::campaign {

std::vector<CrashGroup> group_crashes(const Campaign& campaign, const SetId& /*set*/,
                                      const std::string& target, std::vector<Path> inputs) {
  std::stable_sort(inputs.begin(), inputs.end(),
                   [](const Path& a, const Path& b) { return fs::file_size(a) < fs::file_size(b); });
  std::map<std::string, CrashGroup> groups;
  for (const Path& input : inputs) {
    const std::string name = input.filename();
    const std::string kind =
        name.starts_with("id:") ? input.parent_path().filename().string() : split(name, "-").at(0);
    const CrashGroup first = {
        .target = target, .kind = kind, .example = input.lexically_relative(campaign.layout.root())};
    ++groups.emplace(kind, first).first->second.inputs;
  }
  std::vector<CrashGroup> list;
  for (const auto& [kind, group] : groups) list.push_back(group);
  return list;
}

}  // namespace lorimer::campaign

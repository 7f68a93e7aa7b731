#include "ship/report/changes.h"

#include "ship/pipeline/edits.h"
#include "target/project/custody.h"

namespace lorimer::report {
namespace {

std::string why_not_emitted(const Work& work, const std::string& id) {
  const auto one =
      std::ranges::find(work.triplets, id, [](const TripletWork& one) { return one.triplet.id; });
  if (one == work.triplets.end()) return "no triplet has that id now";
  return one->fate == Fate::kEmitted ? "" : one->why.substr(0, one->why.find('\n'));
}

}  // namespace

Strings notes_on_changes(const Work& work) {
  Strings notes;
  for (const TripletWork& one : work.triplets) {
    if (!one.result.change.empty()) notes.push_back(one.triplet.id + " was " + one.result.change);
  }
  for (const std::string& name : pipeline::noted_edits(work.layout)) {
    const Path file = work.layout.root() / name;
    const std::string id = file.parent_path().filename();
    if (const std::string why = file == work.layout.harness(id).source() ? why_not_emitted(work, id) : "";
        !why.empty())
      notes.push_back(fmt::format("your {} is not emitted: {}", name, why));
    if (fs::exists(project::newer_version_of(file)))
      notes.push_back(fmt::format("your {0} stays; Lorimer's newer version is {0}.new", name));
  }
  return notes;
}

}  // namespace lorimer::report

#include "prove/trial/sightings.h"

#include <set>

#include "base/json.h"

namespace lorimer::trial {
namespace {

constexpr size_t kFramesCompared = 3;

Path sightings_in(const project::HarnessLayout& home) {
  return home.root / "sightings";
}

}  // namespace

std::string fault_name(Probe& probe, const Fault& fault) {
  Frames frames = probe.symbols().project_frames(fault.stack);
  // Where a stall or a deep recursion is interrupted is chance. How it was entered is not.
  if (fault.kind == "timeout") std::ranges::reverse(frames);
  std::set<std::string> functions;
  const size_t compared = fault.kind == "timeout" ? 1 : fault.kind == "stack-overflow" ? 32 : kFramesCompared;
  for (size_t i = fault.kind == "stack-overflow" ? 8 : 0; i < std::min(frames.size(), compared); ++i)
    functions.insert(frames[i].function);
  const std::string& id = probe.target().description().id;
  return fingerprint(fault.kind + " " +
                     (frames.empty() ? id : join({functions.begin(), functions.end()}, " ")));
}

void keep_sighting(Probe& probe, const Judgement& finding) {
  const Target& target = probe.target();
  // Trials of other versions run in other folders, which do not last.
  const project::HarnessLayout home = target.layout().harness(target.description().id);
  const Path place = sightings_in(home) / (name_of(finding.blame) + "-" + fault_name(probe, finding.fault));
  if (target.description().id.empty() || !fs::exists(home.root) || fs::exists(place)) return;
  const Scratch scratch(sightings_in(home) / ".part");
  const project::HarnessLayout copy = {scratch.path()};
  fs::copy(target.source(), copy.root);
  save(copy.description(), target.description());
  write_file(copy.crashes() / finding.fault.kind, finding.fault.input);
  scratch.commit(place);
}

std::vector<Sighting> sightings_of(const project::HarnessLayout& home) {
  std::vector<Sighting> sightings;
  for (const Path& file : files_below(sightings_in(home))) {
    const project::HarnessLayout folder = {file.parent_path()};
    const Strings words = split(folder.root.filename().string(), "-");
    if (file == folder.source() && words.size() == 2) sightings.push_back({words[1], folder});
  }
  return sightings;
}

}  // namespace lorimer::trial

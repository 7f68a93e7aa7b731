#include "ship/hunt/quarry.h"

#include "ship/audit/audit.h"
#include "ship/hunt/aim.h"
#include "ship/hunt/builds.h"

namespace lorimer::hunt {

Prey::Prey(const project::Layout& layout, const project::HarnessLayout& folder)
    : built(layout, read_file(folder.source()), harness::load_description(folder.description())),
      corpus(layout.corpus(built.description().target_name())),
      target{.name = built.description().target_name()} {}

Quarry::Quarry(const report::Work& work, const std::string& since) {
  add_emitted(work, since);
  if (since.empty()) add_projects_own(work);
  if (all_.empty()) throw Error("{}: there is no harness to fuzz", work.layout.oss_fuzz().string());
}

Prey* Quarry::find(const std::string& target) {
  const auto found = std::ranges::find(all_, target, [](const Prey& prey) { return prey.target.name; });
  return found == all_.end() ? nullptr : &*found;
}

void Quarry::add_emitted(const report::Work& work, const std::string& since) {
  const project::Layout& layout = work.layout;
  const Strings aimed = since.empty() ? Strings() : targets_for_change(work, since);
  for (const report::TripletWork& one : work.triplets) {
    if (one.fate == report::Fate::kEmitted &&
        (aimed.empty() || contains(aimed, one.description.target_name())))
      all_.emplace_back(layout, layout.harness(one.triplet.id));
  }
  if (all_.empty()) return;
  // Emission has just proved its own build, unless the builds were removed.
  const Path proved = layout.proof() / "out";
  for (const ossfuzz::Target& target : fs::exists(proved)
                                           ? ossfuzz::targets_in(proved)
                                           : targets_under(layout, Lens::kAddress, layout.oss_fuzz())) {
    Prey* prey = find(target.name);
    if (prey == nullptr) continue;
    prey->target = target;
    const Scratch seeds;
    ossfuzz::unpack_seeds(target, seeds.path());
    for (const Path& file : files_below(seeds.path())) prey->corpus.add(read_file(file));
  }
}

void Quarry::add_projects_own(const report::Work& work) {
  for (const auto& [folder, seeds] : audit::fit_harnesses(work)) {
    Prey& prey = all_.emplace_back(work.layout, folder);
    prey.target.executable = prey.built.build(prey.built.source(), project::Variant::kAddress,
                                              {"-fsanitize=address,fuzzer"}, prey.target.name);
    for (const Path& file : seeds) prey.corpus.add(read_file(file));
  }
}

}  // namespace lorimer::hunt

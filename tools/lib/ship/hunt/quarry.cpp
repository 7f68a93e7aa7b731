#include "ship/hunt/quarry.h"

#include "prove/harness/document.h"
#include "prove/maker/maker.h"
#include "ship/audit/audit.h"
#include "ship/hunt/aim.h"
#include "ship/hunt/builds.h"

namespace lorimer::hunt {
namespace {

constexpr size_t kGenerated = 300;
constexpr size_t kMutated = 300;

/// Each run gets other ones. Those that add nothing go when the corpus is minimised.
void add_made_documents(const project::Layout& layout, Prey& prey) {
  const harness::Description& harness = prey.built.description();
  const Path source = maker::source_in(layout.harness(harness.id).root);
  if (!fs::exists(source)) return;
  Strings parents;
  for (const Path& file : prey.corpus.files())
    parents.emplace_back(harness::document_of(read_file(file), harness.trailer));
  try {
    const maker::Output output =
        maker::Maker(read_file(source)).make(kGenerated, kMutated, parents, parents.size());
    for (const std::string& document : output.documents)
      prey.corpus.add(document + std::string(harness.trailer, '\0'));
    if (!output.problem.empty()) say("note: {} stopped early: {}", source.string(), output.problem);
  } catch (const Error& error) {
    say("note: {} is not used: {}", source.string(), error.what());
  }
}

}  // namespace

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
    add_made_documents(layout, *prey);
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

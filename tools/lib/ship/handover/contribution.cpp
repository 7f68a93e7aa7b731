#include "ship/handover/contribution.h"

#include "base/json.h"
#include "base/template.h"
#include "learn/contracts/lexicon.h"
#include "learn/contracts/reach.h"
#include "learn/graph/labels.h"
#include "learn/graph/triplets.h"
#include "prove/coverage/profile.h"
#include "prove/triage/findings.h"
#include "prove/trial/detours.h"
#include "ship/fuzzing/session.h"
#include "ship/handover/check.h"
#include "ship/handover/excerpt.h"
#include "ship/handover/repository.h"
#include "ship/ossfuzz/image.h"
#include "ship/pipeline/schedule.h"
#include "target/project/custody.h"
#include "target/project/origin.h"
#include "target/project/recipe.h"

namespace lorimer::handover {
namespace {

using Folders = std::vector<project::HarnessLayout>;

struct Existing {
  Strings targets;
  std::set<std::string> branches;
};

std::string isf_of(const project::HarnessLayout& folder) {
  return harness::load_description(folder.description()).isf;
}

/// The emitted harnesses whose way in takes outside data and is not called by another's.
Folders outermost(const project::Layout& layout) {
  Folders found;
  for (const std::string& id : pipeline::scheduled_ids(layout)) {
    const project::HarnessLayout folder = layout.harness(id);
    if (!fs::exists(harness::source_of(layout.oss_fuzz(), id + "_fuzzer"))) continue;
    const graph::Triplet triplet = graph::load_triplet(folder.triplet());
    const bool writes = contracts::says(triplet.isf, "writing") && !contracts::says(triplet.isf, "decoding");
    if (triplet.inverse.empty() && !writes) found.push_back(folder);
  }
  const facts::Facts facts = facts::load_facts(layout.facts());
  const contracts::CallGraph graph(facts);
  const auto reaches = [&](const auto& outer, const auto& inner) {
    return graph.includes(graph.reach({isf_of(outer)}, contracts::CallGraph::Through::kNames), isf_of(inner));
  };
  const Folders all = found;
  std::erase_if(found, [&](const project::HarnessLayout& inner) {
    return std::ranges::any_of(
        all, [&](const auto& outer) { return reaches(outer, inner) && !reaches(inner, outer); });
  });
  return found;
}

Existing measure(const project::Layout& layout, const std::string& name, const Path& directory,
                 double seconds) {
  const Scratch work(layout.scratch("contribute"));
  const auto fuzzed = ossfuzz::build({directory, name, layout.source(), work / "fuzz"});
  ossfuzz::build({directory, name, layout.source(), work / "cover", ossfuzz::Engine::kLibFuzzer,
                  ossfuzz::Sanitizer::kCoverage});
  Existing existing;
  coverage::Profile profile;
  std::vector<Path> executables;
  for (const ossfuzz::Target& target : fuzzed) {
    const fuzzing::SessionLayout session = {work / "runs" / target.name};
    fuzzing::fuzz(
        {.folder = session, .target = target, .cpu_seconds = seconds / static_cast<double>(fuzzed.size())});
    profile.replay(executables.emplace_back(work / "cover" / "out" / target.name),
                   files_below(session.found()));
    existing.targets.push_back(target.name);
  }
  if (!executables.empty())
    existing.branches =
        profile.read(executables, {.source_root = work / "cover" / "src" / name}).project.branches.reached;
  return existing;
}

/// Keeps the harnesses that add branches, and returns how many they add together.
size_t keep_gainful(Folders& folders, Existing existing) {
  const size_t before = existing.branches.size();
  std::erase_if(folders, [&](const project::HarnessLayout& folder) {
    if (contains(existing.targets, folder.root.filename().string() + "_fuzzer")) return true;
    const size_t known = existing.branches.size();
    existing.branches.merge(load<coverage::Coverage>(folder.coverage()).branches.reached);
    return existing.branches.size() == known;
  });
  return existing.branches.size() - before;
}

Strings targets_of(const Folders& folders) {
  Strings targets;
  for (const project::HarnessLayout& folder : folders)
    targets.push_back(folder.root.filename().string() + "_fuzzer");
  return targets;
}

void write_new_project(const project::Layout& layout, const Folders& folders, const Offer& offer,
                       const Path& directory) {
  copy_excerpt(layout, targets_of(folders), directory);
  std::string settings;
  for (const std::string& line : lines_of(read_file(layout.oss_fuzz() / "project.yaml")))
    settings +=
        (has_text(line, "add primary_contact") ? "primary_contact: " + json_text(offer.contact) : line) +
        "\n";
  write_file(directory / "project.yaml", settings);
}

Json names_of(const Folders& folders) {
  Json names = Json::array();
  for (const project::HarnessLayout& folder : folders)
    names.push_back({{"target", folder.root.filename().string() + "_fuzzer"}, {"isf", isf_of(folder)}});
  return names;
}

Strings untried_or_failed_builds(const project::Layout& layout) {
  const Path checked = layout.root() / "check.json";
  if (!fs::exists(checked))
    return {"`make check` has not been run, so no other sanitizer than address is known to work"};
  Strings notes;
  for (const CheckedBuild& build : load<Acceptance>(checked).builds) {
    if (!build.breaches.empty())
      notes.push_back(fmt::format("the {} build for {} is left out. {}", name_of(build.sanitizer),
                                  name_of(build.engine), lines_of(build.breaches[0])[0]));
  }
  return notes;
}

Strings warnings_about(const project::Layout& layout, const project::Origin& origin, const Folders& folders) {
  Strings notes;
  Strings open;
  for (const triage::Finding& finding : triage::load_ledger(layout).findings) {
    if (finding.is_open_bug()) open.push_back(finding.id);
  }
  if (!open.empty()) {
    notes.push_back(fmt::format(
        "{} still open ({}). No input of an open finding is in these files, but the targets will find it "
        "again, in public: fix it first",
        open.size() == 1 ? "1 bug is" : fmt::format("{} bugs are", open.size()), join(open, ", ")));
  }
  for (const std::string& target : targets_of(folders)) {
    const std::string code = read_file(harness::source_of(layout.oss_fuzz(), target));
    if (code != trial::without_detours(code))
      notes.push_back(
          fmt::format("the end of {}.c steps round an open finding, and names its function", target));
  }
  Strings left_out;
  for (const std::string& id : pipeline::scheduled_ids(layout)) {
    const std::string target = id + "_fuzzer";
    if (fs::exists(harness::source_of(layout.oss_fuzz(), target)) && !contains(targets_of(folders), target))
      left_out.push_back(target);
  }
  if (!left_out.empty())
    notes.push_back("left out as writers, or as called by another target's way in: " + join(left_out, ", "));
  if (origin.kind == project::SourceKind::kDebian) {
    notes.push_back(
        fmt::format("these harnesses were made from Debian's {}, not from upstream's head; make them again "
                    "with UPSTREAM=1",
                    origin.version));
  } else if (!ossfuzz::pinned_revision(origin, project::load_recipe(layout.recipe())).empty()) {
    notes.emplace_back(
        "the recipe's upstream.release pins the Dockerfile, so OSS-Fuzz would never fuzz a new commit");
  }
  if (has_text(read_file(layout.oss_fuzz() / "Dockerfile"), ossfuzz::kUnknownRepository))
    notes.push_back(fmt::format("for OSS-Fuzz, put the repository's address in the place of {}",
                                ossfuzz::kUnknownRepository));
  append(notes, untried_or_failed_builds(layout));
  return notes;
}

}  // namespace

Strings write_contribution(const project::Layout& layout, const Offer& offer) {
  if (!has_text(offer.contact, "@") || !has_text(offer.contact, "."))
    throw UsageError("give CONTACT=, the e-mail address of one of the project's committers");
  if (!offer.existing.empty() && !fs::exists(offer.existing / "build.sh"))
    throw Error("{}: it has no build.sh", offer.existing.string());
  if (std::ranges::any_of(offer.holder, [](unsigned char letter) { return letter < ' '; }))
    throw UsageError("HOLDER= must be one line of text");
  renew_directory(layout);
  const project::Origin origin = project::load_origin(layout);
  const Folders folders = outermost(layout);
  if (folders.empty())
    throw Error("none of the harnesses of {} takes data that could come from outside", origin.project);

  Strings notes = warnings_about(layout, origin, folders);
  const Scratch out(layout.scratch("contribution"));
  Folders counted = folders;
  Json values = {{"name", origin.project},
                 {"version", origin.version == origin.files ? "" : origin.version},
                 {"harnesses", names_of(folders)},
                 {"branches", keep_gainful(counted, {})},
                 {"existing", !offer.existing.empty()}};
  write_new_project(layout, folders, offer, out / "new-project" / origin.project);
  const std::string holder =
      offer.holder.empty() ? fmt::format("The {} authors", origin.project) : offer.holder;
  values.update(write_for_repository(
      layout, {targets_of(folders), holder, out / "clusterfuzzlite", out / "fuzzing.patch"}, notes));
  if (!offer.existing.empty()) {
    Existing existing;
    try {
      existing = measure(layout, origin.project, offer.existing, offer.seconds);
    } catch (const Error& error) {
      notes.push_back("the existing harnesses cannot be built here, so nothing was compared with them: " +
                      last_lines(error.what(), 2));
    }
    Folders gainful = folders;
    values.update({{"gained", keep_gainful(gainful, existing)},
                   {"compared", existing.targets.size()},
                   {"seconds", offer.seconds}});
    values["additions"] = names_of(gainful);
    if (gainful.empty()) notes.emplace_back("no harness adds coverage to the existing project");
    if (!gainful.empty()) copy_excerpt(layout, targets_of(gainful), out / "additions" / "lorimer");
    for (const char* file : {"Dockerfile", "project.yaml"}) fs::remove(out / "additions" / "lorimer" / file);
  }
  values["notes"] = notes;
  write_file(out / "DESCRIPTION.md", render("oss-fuzz-templates/description.md", values));
  project::Custody(layout).install(out.path(), layout.root() / "contribution");
  return notes;
}

}  // namespace lorimer::handover

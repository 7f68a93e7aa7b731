#include "ship/handover/contribution.h"

#include "base/json.h"
#include "base/template.h"
#include "learn/contracts/lexicon.h"
#include "learn/contracts/reach.h"
#include "learn/graph/labels.h"
#include "learn/graph/triplets.h"
#include "prove/coverage/profile.h"
#include "ship/fuzzing/session.h"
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
    if (!fs::exists(layout.oss_fuzz() / (id + "_fuzzer.c"))) continue;
    const graph::Triplet triplet = graph::load_triplet(folder.triplet());
    if (triplet.inverse.empty() && !contracts::says(triplet.isf, "writing")) found.push_back(folder);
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

void write_new_project(const project::Layout& layout, const Folders& folders, const Offer& offer,
                       const Path& directory) {
  ossfuzz::write_directory(layout, folders, directory);
  for (const char* name : {"Dockerfile", "build.sh"})
    fs::copy(layout.oss_fuzz() / name, directory / name, fs::copy_options::overwrite_existing);
  std::string settings;
  for (const std::string& line : lines_of(read_file(layout.oss_fuzz() / "project.yaml")))
    settings +=
        (has_text(line, "add primary_contact") ? "primary_contact: " + json_text(offer.contact) : line) +
        "\n";
  write_file(directory / "project.yaml", settings);
}

void write_lite(const project::Layout& layout, const Folders& folders, const Json& values, const Path& root) {
  fs::create_directories(root);
  ossfuzz::write_directory(layout, folders, root / ".clusterfuzzlite");
  write_file(root / ".clusterfuzzlite" / "project.yaml", "language: c\n");
  write_file(root / ".clusterfuzzlite" / "Dockerfile", render("oss-fuzz-templates/lite.Dockerfile", values));
  write_file(root / ".github" / "workflows" / "clusterfuzzlite.yml",
             read_file(resource("oss-fuzz-templates/lite-workflow.yml")));
}

Json names_of(const Folders& folders) {
  Json names = Json::array();
  for (const project::HarnessLayout& folder : folders)
    names.push_back({{"target", folder.root.filename().string() + "_fuzzer"}, {"isf", isf_of(folder)}});
  return names;
}

}  // namespace

Strings write_contribution(const project::Layout& layout, const Offer& offer) {
  if (!has_text(offer.contact, "@") || !has_text(offer.contact, "."))
    throw UsageError("give CONTACT=, the e-mail address of one of the project's committers");
  if (!offer.existing.empty() && !fs::exists(offer.existing / "build.sh"))
    throw Error("{}: it has no build.sh", offer.existing.string());
  const project::Origin origin = project::load_origin(layout);
  const Folders folders = outermost(layout);
  if (folders.empty())
    throw Error("none of the harnesses of {} takes data that could come from outside", origin.project);

  Strings notes;
  if (origin.kind == project::SourceKind::kDebian)
    notes.push_back(
        fmt::format("these harnesses were made from Debian's {}, not from upstream's head; make them again "
                    "with UPSTREAM=1",
                    origin.version));
  const Scratch out(layout.scratch("contribution"));
  Strings packages = {"make", "zip"};
  append(packages, project::load_recipe(layout.recipe()).packages);
  Folders counted = folders;
  Json values = {{"name", origin.project},
                 {"version", origin.version},
                 {"packages", join(packages, " ")},
                 {"harnesses", names_of(folders)},
                 {"branches", keep_gainful(counted, {})},
                 {"notes", notes},
                 {"existing", !offer.existing.empty()}};
  write_new_project(layout, folders, offer, out / "new-project" / origin.project);
  write_lite(layout, folders, values, out / "clusterfuzzlite");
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
    if (!gainful.empty()) ossfuzz::write_directory(layout, gainful, out / "additions" / "lorimer");
    for (const char* file : {"Dockerfile", "project.yaml"}) fs::remove(out / "additions" / "lorimer" / file);
  }
  write_file(out / "DESCRIPTION.md", render("oss-fuzz-templates/description.md", values));
  project::Custody(layout).install(out.path(), layout.root() / "contribution");
  return notes;
}

}  // namespace lorimer::handover

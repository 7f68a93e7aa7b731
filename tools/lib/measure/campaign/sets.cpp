#include "measure/campaign/sets.h"

#include "base/copy.h"
#include "base/folder_fingerprint.h"
#include "measure/campaign/models.h"
#include "target/project/project.h"

namespace lorimer::campaign {
namespace {

/// Returns false if the project has no such set.
bool copy_directory(const Experiment& experiment, const SetId& id, const project::Layout& project,
                    const Path& to) {
  if (id.harness_set == kMaintainers) return ossfuzz::write_baseline_directory(project, to);
  if (id.harness_set == kGenerated && !fs::exists(project.oss_fuzz())) {
    throw Error("{}: no harnesses have been generated", project.oss_fuzz().string());
  }
  const Path from = id.harness_set == kGenerated
                        ? project.oss_fuzz()
                        : directory_in(experiment.set_folder(id.harness_set), id.project);
  if (!from.empty()) copy_folder(from, to);
  return !from.empty();
}

coverage::Inventory library_inventory(const project::Layout& project) {
  const Path tree = project.tree(project::Variant::kCoverage);
  // llvm-cov misreads an archive's members unless they happen to be aligned, so they are linked first.
  const Scratch folder;
  Strings link = split(
      "clang -fuse-ld=lld -nostartfiles "
      "-Wl,--allow-multiple-definition,--unresolved-symbols=ignore-all,--whole-archive");
  for (const std::string& library : project::load_project(project).libraries) link.push_back(tree / library);
  append(link, {"-Wl,--no-whole-archive", "-o", folder / "whole"});
  run_checked({.arguments = link});
  // Of headers alone there is only the code that a harness instantiates.
  if (!has_text(read_file(folder / "whole"), "__llvm_covfun")) return {};
  return coverage::Profile().read({folder / "whole"}, {.source_root = tree}).inventory;
}

std::vector<ossfuzz::Target> build(const SetLayout& set, const std::string& project, Build kind) {
  const bool for_afl = kind == Build::kAfl || kind == Build::kCmplog;
  std::vector<ossfuzz::Target> targets = ossfuzz::build(
      {.directory = set.directory(),
       .project = project,
       .source = set.source(),
       .folder = set.build(kind),
       .engine = for_afl ? ossfuzz::Engine::kAfl : ossfuzz::Engine::kLibFuzzer,
       .sanitizer = kind == Build::kCoverage ? ossfuzz::Sanitizer::kCoverage : ossfuzz::Sanitizer::kAddress,
       .cmplog = kind == Build::kCmplog});
  if (targets.empty()) throw Error("{}: build.sh made no fuzz target", set.directory().string());
  // Only the coverage build's sources are read again.
  if (kind != Build::kCoverage) fs::remove_all(set.tree(kind, project));
  return targets;
}

void make_builds(const Experiment& experiment, const SetLayout& set, const std::string& project) {
  std::vector<Path> executables;
  Built built;
  for (const ossfuzz::Target& target : build(set, project, Build::kCoverage)) {
    executables.push_back(target.executable);
    built.targets.push_back(target.name);
  }
  // Whichever fuzzer found a crash, libFuzzer's build replays it: AFL++'s driver mislabels some.
  build(set, project, Build::kLibFuzzer);
  if (std::any_of(experiment.modes.begin(), experiment.modes.end(),
                  [](Mode mode) { return mode != Mode::kLibFuzzer; })) {
    build(set, project, Build::kAfl);
    build(set, project, Build::kCmplog);
  }

  coverage::Inventory inventory = coverage::Profile().read(executables, scope_of(set, project)).inventory;
  coverage::add(inventory, coverage::load_inventory(set.library_inventory()));
  coverage::save_inventory(set.inventory(), inventory);
  write(set.built(), built);
}

}  // namespace

Path directory_in(const Path& set_folder, const std::string& project) {
  for (const Path& candidate : {set_folder / project, set_folder / project / "oss-fuzz", set_folder}) {
    if (fs::exists(candidate / "build.sh")) return candidate;
  }
  return {};
}

std::string freeze(const Campaign& campaign, const SetId& id, const project::Layout& project) {
  const SetLayout set = campaign.layout.set(id);
  const Scratch scratch(set.root.string() + ".new");
  const SetLayout fresh = {scratch.path()};
  Frozen frozen = {.project_version = project::load_project(project).version};
  frozen.absent = !copy_directory(campaign.experiment(), id, project, fresh.directory());
  frozen.fingerprint = fingerprint(fingerprint_of(fresh.directory()) + fingerprint_of(project.source()));
  if (fs::exists(set.frozen()) && read<Frozen>(set.frozen()).fingerprint == frozen.fingerprint)
    return frozen.fingerprint;

  if (!frozen.absent) {
    copy_folder(project.source(), fresh.source());
    if (id.harness_set == kGenerated) freeze_makers(project, fresh);
    coverage::save_inventory(fresh.library_inventory(), library_inventory(project));
  }
  write(fresh.frozen(), frozen);
  scratch.commit(set.root);
  return frozen.fingerprint;
}

void build_set(const Campaign& campaign, const SetId& id) {
  const SetLayout set = campaign.layout.set(id);
  if (fs::exists(set.built())) return;
  if (!fs::exists(set.frozen())) throw Error("{}: {}", id.name(), read_file(set.error()));
  say("Building {}", id.name());
  fs::remove(set.error());
  try {
    make_builds(campaign.experiment(), set, id.project);
  } catch (const std::exception& error) {
    write_file(set.error(), error.what());
    throw Error("{}: {}", id.name(), error.what());
  }
}

coverage::Scope scope_of(const SetLayout& set, const std::string& project) {
  coverage::Scope scope = {.source_root = set.tree(Build::kCoverage, project)};
  for (const auto& [key, function] : coverage::load_inventory(set.library_inventory()))
    scope.files.insert(function.file);
  return scope;
}

}  // namespace lorimer::campaign

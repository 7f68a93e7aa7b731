#include "ship/hunt/screening.h"

#include <future>

#include "base/own_tmp.h"
#include "ship/fuzzing/fuzzer.h"
#include "ship/hunt/review.h"
#include "ship/report/work.h"

namespace lorimer::hunt {
namespace {

/// Such a library of C builds in seconds.
constexpr int kMostBranches = 4000;
/// Of one target. Each costs a restart, and by then they mostly have one cause.
constexpr int kMostFailures = 8;

/// Leaves the seeds that fail for triage, and says whether there were any.
bool has_failing_seeds(const project::Layout& layout, Lens lens, const ossfuzz::Target& target,
                       const Path& seeds) {
  const Scratch scratch(layout.scratch("sanitize-" + name_of(lens)));
  const Path waiting = scratch / "seeds";
  const Path failed = scratch / "failed";
  fs::create_directory(waiting);
  for (const Path& file : files_below(seeds)) {
    const std::string seed = read_file(file);
    write_file(waiting / fingerprint(seed), seed);
  }
  Strings arguments = target.libfuzzer_flags;
  append(arguments, {"-runs=0", "-shuffle=0", "-exact_artifact_path=" + failed.string(), waiting});
  Command command = fuzzing::libfuzzer_command(target.executable, arguments);
  command.environment["MSAN_OPTIONS"] = command.environment["UBSAN_OPTIONS"] = "symbolize=0";
  int failures = 0;
  while (failures < kMostFailures && !run(sandboxed_with_own_tmp(command, {scratch.path()})).ok() &&
         fs::exists(failed)) {
    const std::string input = read_file(failed);
    write_file(layout.untriaged(target.name) / fmt::format("{}-crash-{}", name_of(lens), fingerprint(input)),
               input);
    ++failures;
    fs::remove(failed);
    if (!fs::remove(waiting / fingerprint(input))) break;
  }
  return failures > 0;
}

bool fails_under(const project::Layout& layout, const report::Work& work, Lens lens) {
  std::vector<ossfuzz::Target> targets;
  try {
    targets = targets_under(layout, lens, layout.oss_fuzz());
  } catch (const Error& error) {
    say("note: the {} build fails, and is left out: {}", name_of(lens), error.what());
  }
  bool has_failed = false;
  for (const report::TripletWork& one : work.triplets) {
    const auto target = std::ranges::find(targets, one.description.target_name(), &ossfuzz::Target::name);
    if (one.fate == report::Fate::kEmitted && target != targets.end())
      has_failed |= has_failing_seeds(layout, lens, *target, layout.harness(one.triplet.id).seeds());
  }
  return has_failed;
}

}  // namespace

void screen_seeds(const project::Layout& layout, std::vector<Lens> lenses, bool side_by_side) {
  const project::Project project = project::load_project(layout);
  const report::Work work = report::load_work(layout);
  if (!fs::exists(layout.oss_fuzz()) || project.has_cxx || work.coverage.branches.total > kMostBranches)
    return;
  if (!ossfuzz::is_self_contained(project)) std::erase(lenses, Lens::kMemory);
  std::vector<std::future<bool>> screenings;
  screenings.reserve(lenses.size());
  for (const Lens lens : lenses)
    screenings.push_back(std::async(side_by_side ? std::launch::async : std::launch::deferred,
                                    [&, lens] { return fails_under(layout, work, lens); }));
  bool has_failed = false;
  for (std::future<bool>& screening : screenings) has_failed |= screening.get();
  if (has_failed) review(layout);
}

}  // namespace lorimer::hunt

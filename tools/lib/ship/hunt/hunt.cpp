#include "ship/hunt/hunt.h"

#include "base/json.h"
#include "prove/trial/reach.h"
#include "ship/hunt/aim.h"
#include "ship/hunt/builds.h"
#include "ship/hunt/sanitizers.h"
#include "ship/hunt/shift.h"
#include "ship/report/figures.h"
#include "ship/report/wording.h"

namespace lorimer::hunt {
namespace {

using ossfuzz::Engine;
using ossfuzz::Sanitizer;
using ossfuzz::Target;

/// Of the time, for each sanitizer after the first. Running the finished corpus finds most of its faults.
constexpr double kShareOfFurtherSanitizer = 0.1;
constexpr size_t kObstaclesShown = 3;

void check_choices(std::string_view variable, const Strings& given, std::string_view known) {
  const auto is_known = [&](const std::string& word) { return contains(split(known), word); };
  if (given.empty() || !std::ranges::all_of(given, is_known))
    throw UsageError("{}={}: expected some of: {}", variable, join(given, " "), known);
}

class Hunt {
 public:
  Hunt(const project::Layout& layout, const Plan& plan)
      : layout_(layout), plan_(plan), work_(report::load_work(layout)) {
    const Strings aimed = plan.since.empty() ? Strings() : targets_for_change(work_, plan.since);
    for (const report::TripletWork& one : work_.triplets) {
      const std::string name = one.description.target_name();
      if (one.fate == report::Fate::kEmitted && (aimed.empty() || contains(aimed, name)))
        corpora_.emplace(name, layout.corpus(name));
    }
    if (corpora_.empty()) throw Error("{}: there is no harness to fuzz", layout.oss_fuzz().string());
    // Emission has just proved its own build, unless the builds were removed.
    const Path proved = layout.proof() / "out";
    targets_ = fs::exists(proved) ? ossfuzz::targets_in(proved) : targets_under(layout, Sanitizer::kAddress);
    std::erase_if(targets_, [&](const Target& target) { return !corpora_.contains(target.name); });
  }

  Yield run() {
    const std::vector<Shift> shifts = planned_shifts();
    for (const Target& target : targets_) add_seeds(target);
    catch_interruption();
    StatusLine status(plan_.seconds);
    Tally tally;
    Yield yield;
    for (const Shift& shift : shifts) {
      if (was_interrupted()) break;
      for (const std::string& name : work(layout_, shift, status, tally)) add_once(yield.not_fuzzed, name);
      yield.sanitizers.push_back(name_of(shift.sanitizer));
    }
    yield.seconds = status.elapsed();
    yield.executions = tally.executions;
    yield.interrupted = was_interrupted();
    if (yield.interrupted)
      say("Stopping. A second Ctrl-C leaves the failing inputs for the next run to triage");
    take_stock(yield);
    return yield;
  }

 private:
  void add_seeds(const Target& target) {
    const Scratch seeds;
    ossfuzz::unpack_seeds(target, seeds.path());
    for (const Path& file : files_below(seeds.path())) corpora_.at(target.name).add(read_file(file));
  }

  std::vector<Runner> runners_of(const std::vector<Target>& targets, Engine engine = Engine::kLibFuzzer) {
    std::vector<Runner> runners;
    for (const Target& target : targets) {
      if (corpora_.contains(target.name)) runners.push_back({target, &corpora_.at(target.name), engine});
    }
    return runners;
  }

  std::vector<Runner> address_runners() {
    std::vector<Runner> runners =
        runners_of(contains(plan_.modes, "libfuzzer") ? targets_ : std::vector<Target>());
    if (!contains(plan_.modes, "aflpp")) return runners;
    ossfuzz::BuildRequest request = {.directory = layout_.oss_fuzz(), .engine = Engine::kAfl};
    std::vector<Runner> others = runners_of(built_targets(layout_, "fuzz-afl", request), Engine::kAfl);
    request.cmplog = true;
    const Path logging = built_targets(layout_, "fuzz-cmplog", request).at(0).executable.parent_path();
    for (Runner& runner : others) runner.cmplog = logging / runner.target.name;
    append(runners, others);
    return runners;
  }

  std::vector<Runner> further_runners(Sanitizer sanitizer) {
    const project::Project project = project::load_project(layout_);
    if (sanitizer == Sanitizer::kMemory && !ossfuzz::is_self_contained(project)) {
      say("The memory sanitizer is left out, since it cannot see into {}", join(project.link_flags, " "));
      return {};
    }
    try {
      return runners_of(targets_under(layout_, sanitizer));
    } catch (const Error& error) {
      say("The {} sanitizer is left out, since the build fails: {}", name_of(sanitizer), error.what());
      return {};
    }
  }

  std::vector<Shift> planned_shifts() {
    // Each run takes other paths than the one before it.
    long seed = plan_.seed;
    for (const auto& [name, corpus] : corpora_) seed += 1000 * std::ssize(corpus.files());
    std::vector<Shift> shifts;
    for (const Sanitizer sanitizer : {Sanitizer::kAddress, Sanitizer::kUndefined, Sanitizer::kMemory}) {
      if (!contains(plan_.sanitizers, name_of(sanitizer))) continue;
      const auto runners = sanitizer == Sanitizer::kAddress ? address_runners() : further_runners(sanitizer);
      if (!runners.empty())
        shifts.push_back({sanitizer, runners, plan_.seconds * kShareOfFurtherSanitizer, plan_.jobs, seed});
    }
    if (shifts.empty()) throw Error("none of the sanitizers that were asked for can be used");
    shifts[0].seconds =
        plan_.seconds * (1 - kShareOfFurtherSanitizer * static_cast<double>(shifts.size() - 1));
    return shifts;
  }

  void take_stock(Yield& yield) {
    for (const Target& target : targets_) {
      Corpus& corpus = corpora_.at(target.name);
      if (!yield.interrupted) corpus.minimise(target, Scratch(layout_.scratch("minimise")).path());
      const Path source = layout_.oss_fuzz() / (target.name + ".c");
      const trial::Target built(layout_, read_file(source),
                                harness::load_description(Path(source).replace_extension(".json")));
      const coverage::Coverage reached = trial::measure_coverage(built, corpus.files()).project;
      work_.coverage.add(reached);
      yield.harnesses.push_back({target.name, static_cast<int>(corpus.files().size()),
                                 static_cast<int>(corpus.added()),
                                 static_cast<int>(reached.branches.reached.size())});
    }
    yield.branches = {static_cast<int>(work_.coverage.branches.reached.size()),
                      work_.coverage.branches.total};
    yield.unreached = report::largest_unreached(work_);
  }

  const project::Layout& layout_;
  const Plan& plan_;
  report::Work work_;
  std::map<std::string, Corpus> corpora_;
  /// Under libFuzzer and AddressSanitizer.
  std::vector<Target> targets_;
};

}  // namespace

Yield fuzz(const project::Layout& layout, const Plan& plan) {
  check_choices("MODES", plan.modes, "libfuzzer aflpp");
  check_choices("SANITIZERS", plan.sanitizers, "address undefined memory");
  Yield yield = Hunt(layout, plan).run();
  save(layout.fuzzing(), yield);
  return yield;
}

std::string yield_text(const project::Layout& layout, const Yield& yield) {
  using report::counted;
  using report::labelled;
  Strings lines = {labelled(
      "Fuzzed", fmt::format("{} in {}{}; sanitizers: {}", counted(yield.executions, "run"),
                            report::duration(yield.seconds), yield.interrupted ? ", until Ctrl-C" : "",
                            join(yield.sanitizers, ", ")))};
  size_t width = 0;
  for (const FuzzedHarness& harness : yield.harnesses) width = std::max(width, harness.name.size());
  for (const FuzzedHarness& harness : yield.harnesses) {
    lines.push_back(fmt::format("  {:{}}  {:>15}  {:>13}, {} new", harness.name, width,
                                counted(harness.branches, "branch"), counted(harness.inputs, "input"),
                                count_text(harness.new_inputs)));
  }
  lines.push_back(labelled("Corpus", report::shown(layout.corpus("").parent_path())));
  lines.push_back(
      labelled("Coverage", fmt::format("{} of {} ({})", count_text(yield.branches.reached),
                                       counted(yield.branches.total, "branch"),
                                       report::percent(yield.branches.reached, yield.branches.total))));
  for (size_t i = 0; i < std::min(yield.unreached.size(), kObstaclesShown); ++i) {
    const report::Unreached& one = yield.unreached[i];
    lines.push_back(labelled(
        "Unreached", fmt::format("{} ({}): {}", one.function, counted(one.branches, "branch"), one.cause)));
  }
  return join(lines, "\n") + "\n";
}

}  // namespace lorimer::hunt

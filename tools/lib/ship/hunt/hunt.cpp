#include "ship/hunt/hunt.h"

#include "base/json.h"
#include "prove/trial/reach.h"
#include "ship/hunt/quarry.h"
#include "ship/hunt/shift.h"
#include "ship/report/figures.h"
#include "ship/report/wording.h"

namespace lorimer::hunt {
namespace {

using ossfuzz::Engine;
using ossfuzz::Target;

/// Of the time, for each lens after the first. Running the finished corpus finds most of its faults.
constexpr double kShareOfFurtherLens = 0.05;
constexpr size_t kObstaclesShown = 3;

void check_choices(std::string_view variable, const Strings& given, std::string_view known) {
  const auto is_known = [&](const std::string& word) { return contains(split(known), word); };
  if (given.empty() || !std::ranges::all_of(given, is_known))
    throw UsageError("{}={}: expected some of: {}", variable, join(given, " "), known);
}

class Hunt {
 public:
  Hunt(const project::Layout& layout, const Plan& plan)
      : layout_(layout), plan_(plan), work_(report::load_work(layout)), quarry_(work_, plan.since) {}

  Yield run() {
    const std::vector<Shift> shifts = planned_shifts();
    catch_interruption();
    StatusLine status(plan_.seconds);
    Tally tally;
    Yield yield;
    for (const Shift& shift : shifts) {
      if (was_interrupted()) break;
      for (const std::string& name : work(layout_, shift, status, tally)) add_once(yield.not_fuzzed, name);
      yield.sanitizers.push_back(name_of(shift.lens));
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
  std::vector<Runner> runners_of(const std::vector<Target>& targets, Engine engine = Engine::kLibFuzzer) {
    std::vector<Runner> runners;
    for (const Target& target : targets) {
      if (Prey* prey = quarry_.find(target.name)) runners.push_back({target, &prey->corpus, engine});
    }
    return runners;
  }

  std::vector<Runner> afl_runners(bool with_model) {
    ossfuzz::BuildRequest request = {.directory = layout_.oss_fuzz(), .engine = Engine::kAfl};
    std::vector<Runner> runners = runners_of(built_targets(layout_, "fuzz-afl", request), Engine::kAfl);
    request.cmplog = true;
    const Path logging = built_targets(layout_, "fuzz-cmplog", request).at(0).executable.parent_path();
    for (Runner& runner : runners) {
      runner.cmplog = logging / runner.target.name;
      if (!with_model) continue;
      runner.environment =
          plan_.mutator(runner.target.name, quarry_.find(runner.target.name)->built.description());
      runner.shared_folders = {plan_.mutator_folder};
    }
    return runners;
  }

  std::vector<Runner> address_runners() {
    std::vector<Runner> runners;
    for (Prey& prey : quarry_.all()) {
      if (contains(plan_.modes, "libfuzzer")) runners.push_back({prey.target, &prey.corpus});
    }
    if (contains(plan_.modes, "aflpp")) append(runners, afl_runners(false));
    if (contains(plan_.modes, "llm-mutated")) append(runners, afl_runners(true));
    return runners;
  }

  std::vector<Runner> further_runners(Lens lens) {
    const project::Project project = project::load_project(layout_);
    if (lens == Lens::kMemory && !ossfuzz::is_self_contained(project)) {
      say("The memory sanitizer is left out, since it cannot see into {}",
          project.has_cxx ? "the C++ library" : join(project.link_flags, " "));
      return {};
    }
    // `new` throws where `malloc` fails, and hardly any C++ is meant to survive that.
    if (lens == Lens::kAllocation && project.is_cxx()) return {};
    try {
      return runners_of(targets_under(layout_, lens, layout_.oss_fuzz()));
    } catch (const Error& error) {
      say("The {} build fails, and is left out: {}", name_of(lens), error.what());
      return {};
    }
  }

  std::vector<Shift> planned_shifts() {
    // Each run takes other paths than the one before it.
    long seed = plan_.seed;
    for (const Prey& prey : quarry_.all()) seed += 1000 * std::ssize(prey.corpus.files());
    std::vector<Shift> shifts;
    const auto add = [&](Lens lens, const std::vector<Runner>& runners) {
      if (!runners.empty())
        shifts.push_back({lens, runners, plan_.seconds * kShareOfFurtherLens, plan_.jobs, seed});
    };
    if (contains(plan_.sanitizers, name_of(Lens::kAddress))) add(Lens::kAddress, address_runners());
    for (const Lens lens : kFurtherLenses) {
      if (contains(plan_.sanitizers, name_of(lens))) add(lens, further_runners(lens));
    }
    if (shifts.empty()) throw Error("none of the sanitizers that were asked for can be used");
    shifts[0].seconds = plan_.seconds * (1 - kShareOfFurtherLens * static_cast<double>(shifts.size() - 1));
    return shifts;
  }

  void take_stock(Yield& yield) {
    coverage::Coverage of_corpora;
    for (Prey& prey : quarry_.all()) {
      if (!yield.interrupted) prey.corpus.minimise(prey.target, Scratch(layout_.scratch("minimise")).path());
      const coverage::Coverage reached = trial::measure_coverage(prey.built, prey.corpus.files()).project;
      of_corpora.add(reached);
      yield.harnesses.push_back({prey.target.name, static_cast<int>(prey.corpus.files().size()),
                                 static_cast<int>(prey.corpus.added()),
                                 static_cast<int>(reached.branches.reached.size())});
    }
    yield.corpus_branches = static_cast<int>(of_corpora.branches.reached.size());
    work_.coverage.add(of_corpora);
    yield.branches = {static_cast<int>(work_.coverage.branches.reached.size()),
                      work_.coverage.branches.total};
    yield.unreached = report::largest_unreached(work_);
  }

  const project::Layout& layout_;
  const Plan& plan_;
  report::Work work_;
  Quarry quarry_;
};

}  // namespace

void check(const Plan& plan) {
  check_choices("MODES", plan.modes, "libfuzzer aflpp llm-mutated");
  check_choices("SANITIZERS", plan.sanitizers, "address undefined memory allocation");
}

Yield fuzz(const project::Layout& layout, const Plan& plan) {
  Yield yield = Hunt(layout, plan).run();
  save(layout.fuzzing(), yield);
  return yield;
}

std::string yield_text(const project::Layout& layout, const Yield& yield) {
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

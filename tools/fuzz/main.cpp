#include "base/tool.h"
#include "measure/mutation/service.h"
#include "ship/hunt/hunt.h"
#include "ship/hunt/review.h"
#include "ship/report/page.h"
#include "target/prepare/fetch.h"

using namespace lorimer;

namespace {

hunt::Yield fuzz_as_asked(const project::Layout& layout, const Arguments& arguments) {
  const model::Choice model = {arguments.text("llm"), arguments.text("llm-url"), arguments.text("llm-model")};
  const char* usual_modes = model::choose_profile(model) ? "libfuzzer llm-mutated" : "libfuzzer";
  hunt::Plan plan = {.seconds = parse_duration(arguments.text("duration")),
                     .jobs = std::max(arguments.number("jobs"), 1L),
                     .seed = arguments.number("seed"),
                     .modes = split(arguments.has("modes") ? arguments.text("modes") : usual_modes, " ,"),
                     .sanitizers = split(arguments.text("sanitizers"), " ,"),
                     .since = arguments.text("since")};
  hunt::check(plan);
  if (!contains(plan.modes, "llm-mutated")) return hunt::fuzz(layout, plan);

  mutation::Service service(mutation::prepare_source(model, "", {}), layout.root());
  plan.mutator = std::bind_front(&mutation::Service::environment, &service);
  plan.mutator_folder = service.socket_folder();
  hunt::Yield yield = hunt::fuzz(layout, plan);
  if (service.finish().executions == 0) say("note: none of the model's inputs was run; see mutation.json");
  return yield;
}

}  // namespace

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "fuzz",
      .summary =
          "Fuzzes the harnesses of a project's work folder from its corpus/, and adds what fails to\n"
          "findings.json. Exits with 1 if a bug is open.",
      .operands = {"FOLDER"},
      .options = {{"duration", "time on the clock", Option::kValue, "10m"},
                  {"modes", "of: libfuzzer, aflpp, llm-mutated"},
                  {"sanitizers", "the first gets most of the time", Option::kValue,
                   "address undefined memory allocation"},
                  {"since", "a git revision: only harnesses that enter a function changed since"},
                  {"llm", "for llm-mutated: a model's profile"},
                  {"llm-url", "or its server's address"},
                  {"llm-model", "the model's name there"},
                  {"seed", "from which the fuzzers' seeds are made", Option::kValue, "1"},
                  {"jobs", "how many fuzzers run at once", Option::kValue, "1"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const project::Layout layout(arguments.path("FOLDER"));
    prepare::check_sources_unchanged(layout);
    const triage::Findings before = triage::load_ledger(layout);
    const hunt::Yield yield = fuzz_as_asked(layout, arguments);
    const triage::Findings now = hunt::review(layout);
    report::write_reports(layout);
    fmt::print("{}{}", hunt::yield_text(layout, yield), hunt::findings_text(layout, before, now));
    hunt::insist_on_no_bug(now);
    if (!yield.not_fuzzed.empty()) throw Error("not fuzzed: {}", join(yield.not_fuzzed, ", "));
  });
}

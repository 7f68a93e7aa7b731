#include "base/tool.h"
#include "ship/hunt/hunt.h"
#include "ship/hunt/review.h"
#include "ship/report/page.h"
#include "target/prepare/fetch.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "fuzz",
      .summary =
          "Fuzzes the emitted harnesses of a project's work folder from its corpus/, and adds what fails to\n"
          "findings.json. Exits with 1 if a bug is open.",
      .operands = {"FOLDER"},
      .options = {
          {"duration", "time on the clock", Option::kValue, "10m"},
          {"modes", "from libfuzzer and aflpp", Option::kValue, "libfuzzer"},
          {"sanitizers", "the first gets most of the time", Option::kValue, "address undefined memory"},
          {"since", "a git revision: only harnesses that enter a function changed since"},
          {"seed", "from which the fuzzers' seeds are made", Option::kValue, "1"},
          {"jobs", "how many fuzzers run at once", Option::kValue, "1"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const project::Layout layout(arguments.path("FOLDER"));
    prepare::check_sources_unchanged(layout);
    const triage::Findings before = triage::load_ledger(layout);
    const hunt::Yield yield = hunt::fuzz(layout, {.seconds = parse_duration(arguments.text("duration")),
                                                  .jobs = std::max(arguments.number("jobs"), 1L),
                                                  .seed = arguments.number("seed"),
                                                  .modes = split(arguments.text("modes"), " ,"),
                                                  .sanitizers = split(arguments.text("sanitizers"), " ,"),
                                                  .since = arguments.text("since")});
    const triage::Findings now = hunt::review(layout);
    report::write_reports(layout);
    fmt::print("{}{}", hunt::yield_text(layout, yield), hunt::findings_text(layout, before, now));
    hunt::insist_on_no_bug(now);
    if (!yield.not_fuzzed.empty()) throw Error("not fuzzed: {}", join(yield.not_fuzzed, ", "));
  });
}

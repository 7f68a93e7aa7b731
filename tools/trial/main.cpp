#include "base/tool.h"
#include "prove/trial/trial.h"
#include "target/prepare/fetch.h"
#include "target/project/custody.h"

int main(int argc, char** argv) {
  using namespace lorimer;
  const Tool tool = {
      .name = "trial",
      .summary =
          "Builds and runs the harness.c and harness.json in FOLDER, which lies in a project's work\n"
          "directory. Writes its seeds, dictionary, crashes and coverage there, and prints\n"
          "trial.json. Exits with 1 if the harness fails.",
      .operands = {"FOLDER"},
      .options = {
          {"seed", "picks the trailers and mutations", Option::kValue, "1"},
          {"detours", "make harness.c step round the project's faults on shallow input", Option::kSwitch}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const project::HarnessLayout folder = {arguments.path("FOLDER")};
    const auto layout = project::Layout::around(folder.root);
    prepare::check_sources_unchanged(layout);
    const trial::Verdict verdict = trial::try_harness(layout, folder, arguments.number("seed"));
    if (arguments.has("detours"))
      project::Custody(layout).amend(folder.source(),
                                     trial::with_detours(read_file(folder.source()), verdict.detours));
    write_output("", read_file(folder.trial()));
    if (verdict.failure) throw Error("{}: {}", name_of(verdict.failure->reason), verdict.failure->detail);
  });
}

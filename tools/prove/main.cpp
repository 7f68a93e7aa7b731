#include "base/json.h"
#include "base/tool.h"
#include "ship/pipeline/settings.h"
#include "ship/rescue/agent.h"
#include "target/prepare/fetch.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "prove",
      .summary =
          "Puts a harness, a maker or contracts through the proof that a model's get, and stores what passes "
          "in a\n"
          "project's work folder. Prints the verdict and writes it to prove.json. Exits with 1 on a refusal.",
      .operands = {"FOLDER"},
      .options = {{"harness", "a C file"},
                  {"maker", "a C file that makes documents for it"},
                  {"contracts", "a text file of contracts for the rules to try, one to a line"},
                  {"for", "without a harness: the id of the one that the maker is for"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const project::Layout layout(arguments.path("FOLDER"));
    prepare::check_sources_unchanged(layout);
    const Path verdict = layout.root() / "prove.json";
    fs::remove(verdict);
    const pipeline::HarnessSettings settings = pipeline::load_settings(layout).harnesses;
    const rescue::Ruling ruling = rescue::rule_on_files(layout,
                                                        {arguments.path("harness"), arguments.path("maker"),
                                                         arguments.text("for"), arguments.path("contracts")},
                                                        {settings.seed, settings.effort});
    save(verdict, ruling);
    fmt::print("{}", rescue::text_of(ruling));
    if (!ruling.passed()) throw Error("refused; {} has the verdict too", verdict.string());
  });
}

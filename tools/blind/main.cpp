#include "base/tool.h"
#include "measure/blind/blind.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "blind",
      .summary =
          "Generates harnesses for a library and for a copy whose public names are noise, fuzzes both, and\n"
          "writes WORKDIR/blind/PROJECT/blind.json.",
      .operands = {"WORKDIR"},
      .options = {{"project", "its name", Option::kRequired},
                  {"source", "its folder, unless it is in the dataset"},
                  {"recipe", "how to build it"},
                  {"duration", "CPU time for each side, shared among its harnesses", Option::kValue, "30s"},
                  {"seed", "of the noise and the fuzzers", Option::kValue, "1"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const field::Job plain = {.workdir = fs::weakly_canonical(fs::absolute(arguments.path("WORKDIR"))),
                              .project = arguments.text("project"),
                              .source = arguments.path("source"),
                              .recipe = arguments.path("recipe")};
    fmt::print("{}", blind::terminal_text(blind::measure_blindness(plain, field::allowance_from(arguments))));
  });
}

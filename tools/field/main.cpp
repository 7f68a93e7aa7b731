#include "base/json.h"
#include "base/tool.h"
#include "measure/field/table.h"

using namespace lorimer;

namespace {

/// The words of an option's value, each of which must be `known`.
Strings choices(const Arguments& arguments, const std::string& option, const Strings& known) {
  Strings words = split(arguments.text(option));
  for (const std::string& word : words) {
    if (!contains(known, word))
      throw UsageError("{}: expected {}, not \"{}\"", option, join(known, " or "), word);
  }
  return words;
}

field::Request request_from(const Arguments& arguments) {
  const Strings again = choices(arguments, "again", {"generation", "references"});
  const Strings only = choices(arguments, "only", {"generation", "references"});
  if (contains(only, "generation") && contains(only, "references"))
    throw UsageError("only: expected generation or references, not both");
  return {.workdir = fs::weakly_canonical(fs::absolute(arguments.path("WORKDIR"))),
          .sources = arguments.path("sources"),
          .allowance = field::allowance_from(arguments),
          .without_clients = !choices(arguments, "without", {"clients"}).empty(),
          .only_references = only == Strings{"references"},
          .only_generation = only == Strings{"generation"},
          .generate_again = contains(again, "generation"),
          .measure_references_again = contains(again, "references")};
}

}  // namespace

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "field",
      .summary =
          "Generates harnesses for libraries given as plain folders, fuzzes them beside reference "
          "directories,\n"
          "and writes field.json and field.md into WORKDIR/field/. Run it again to resume.",
      .operands = {"WORKDIR"},
      .options = {{"field", "a folder with an OSS-Fuzz directory for each library", Option::kRequired},
                  {"sources", "a folder with each library's sources; Debian's packages if left out"},
                  {"projects", "only these"},
                  {"duration", "CPU time for each side, shared among its harnesses", Option::kValue, "30s"},
                  {"seed", "of the fuzzers", Option::kValue, "1"},
                  {"without", "clients: generation sees no tests, tools or examples"},
                  {"only", "references: generate nothing; generation: fuzz nothing"},
                  {"again", "generation, references or both: forget what is stored"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const field::Request request = request_from(arguments);
    const field::Field field = field::measure_field(
        field::subjects_in(arguments.path("field"), split(arguments.text("projects"))), request);
    const std::string name = request.without_clients ? "without-clients" : "field";
    save(request.home() / (name + ".json"), field);
    write_file(request.home() / (name + ".md"), field::markdown_table(field));
    fmt::print("{}", field::markdown_table(field));
  });
}

#include "base/tool.h"
#include "learn/facts/extract.h"

int main(int argc, char** argv) {
  using namespace lorimer;
  const Tool tool = {"facts",
                     "Reads a prepared project's C: its API, types, call graph, and how parameters are used.",
                     {"project.json"},
                     {kOutputOption}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const facts::Facts found = facts::extract(project::Layout::around(arguments.path("project.json")));
    facts::save_facts(arguments.path("output"), found);
    say("facts: {} public functions; {} definitions, {} of them with a parse error", found.functions.size(),
        found.definitions, found.definitions_with_parse_errors);
  });
}

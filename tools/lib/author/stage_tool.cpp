#include "author/stage_tool.h"

#include "base/json.h"
#include "base/tool.h"
#include "rules/writer.h"

namespace lorimer::author {
namespace {

constexpr std::array kSummaries = {
    "Documents each function of a triplet: its purpose, its parameters' roles, ownership and its test of "
    "success.",
    "Writes a snippet for each unit of functions that share their input and output structures, and compiles "
    "it.",
    "Merges the snippets into a prototype, and checks that it compiles and releases every handle once.",
    "Finishes the harness and proves it by a trial. Writes harness.c, harness.json and seeds/ beside its "
    "input."};

stages::Draft load_input(int number, const Path& file) {
  if (number == 1) return {.triplet = flow::load_triplet(file)};
  stages::Draft draft = stages::load_draft(file);
  if (draft.stage != number - 1) throw Error("{}: expected the output of stage{}", file.string(), number - 1);
  if (draft.failure) throw Error("{}: that stage failed its check: {}", file.string(), draft.failure->detail);
  return draft;
}

}  // namespace

int run_stage_tool(int number, int argc, char** argv) {
  const std::string input = number == 1 ? "triplet.json" : fmt::format("stage{}.json", number - 1);
  const Tool tool = {fmt::format("stage{}", number),
                     kSummaries.at(number - 1),
                     {input},
                     {kOutputOption,
                      {"steering", "the decisions that a rollback wants taken differently"},
                      {"seed", "for the trial", Option::kValue, "1"}}};
  return tool.run(argc, argv, [&](const Arguments& arguments) {
    stages::Draft draft = load_input(number, arguments.path(input));
    const stages::Workshop workshop(
        arguments.path(input),
        arguments.has("steering") ? load<stages::Steering>(arguments.path("steering")) : stages::Steering(),
        arguments.number("seed"));
    rules::Writer writer(workshop);
    stages::run_stage(number, workshop, writer, draft);
    stages::save_draft(arguments.path("output"), draft);
    if (draft.failure) throw Error("{}: {}", name_of(draft.failure->reason), draft.failure->detail);
  });
}

}  // namespace lorimer::author

#include "write/author/stage_tool.h"

#include "base/json.h"
#include "write/empirical/writer.h"
#include "write/model/confinement.h"
#include "write/prompted/options.h"
#include "write/prompted/writer.h"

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

std::unique_ptr<stages::Writer> writer_for(const stages::Workshop& workshop, const model::Client* client,
                                           prompted::Strategy strategy, long effort) {
  if (client == nullptr) return std::make_unique<empirical::Writer>(workshop, effort);
  model::require_sandbox();
  return std::make_unique<prompted::Writer>(workshop, *client, strategy, effort);
}

stages::Draft load_input(int number, bool first, const Path& file) {
  if (first) return {.triplet = graph::load_triplet(file)};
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
                     prompted::with_model_options(
                         {kOutputOption,
                          {"steering", "the decisions that a rollback wants taken differently"},
                          {"seed", "for the trial and for a model's samples", Option::kValue, "1"},
                          {"effort", "multiplies the experiments, and the functions that a harness may call",
                           Option::kValue, "1"},
                          {"strategy", "a model's: staged, or one-shot, where stage4 takes triplet.json",
                           Option::kValue, "staged"}})};
  return tool.run(argc, argv, [&](const Arguments& arguments) {
    const auto strategy = value_named<prompted::Strategy>(arguments.text("strategy"));
    const bool one_shot = arguments.has("model") && strategy == prompted::Strategy::kOneShot;
    stages::Draft draft = load_input(number, number == 1 || one_shot, arguments.path(input));
    const stages::Workshop workshop(
        arguments.path(input),
        arguments.has("steering") ? load<stages::Steering>(arguments.path("steering")) : stages::Steering(),
        arguments.number("seed"));
    const auto client = prompted::client_for(arguments, workshop.layout);
    stages::run_stage(number, workshop,
                      *writer_for(workshop, client.get(), strategy, arguments.number("effort")), draft);
    stages::save_draft(arguments.path("output"), draft);
    if (draft.failure) throw Error("{}: {}", name_of(draft.failure->reason), draft.failure->detail);
  });
}

}  // namespace lorimer::author

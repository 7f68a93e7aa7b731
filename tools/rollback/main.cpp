#include "write/author/endurance.h"
#include "write/prompted/options.h"

int main(int argc, char** argv) {
  using namespace lorimer;
  const Tool tool = {
      "rollback",
      "Runs stage1 to stage4 on a triplet. When one fails, makes an earlier one again with another "
      "decision.\n"
      "Writes the stages' files, journal.jsonl and result.json beside the triplet. A rejected triplet is no "
      "error.",
      {"triplet.json"},
      prompted::with_model_options(
          {{"seed", "for the trials", Option::kValue, "1"},
           {"effort", "multiplies the attempts and the experiments that are made", Option::kValue, "1"},
           {"attempts", "how many failures end the work, whatever the effort", Option::kValue, "0"},
           {"endure", "give the proven harness a long trial, and go on from its decisions if it fails",
            Option::kSwitch},
           {"progress", "the triplet's place among others, such as 3/12, for the messages"},
           {"strategy", "a model's: staged or one-shot", Option::kValue, "staged"}})};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const harness::Result result = (arguments.has("endure") ? author::endure : author::carry_out)(
        {arguments.path("triplet.json"), arguments.number("seed"), arguments.number("effort"),
         arguments.number("attempts"), arguments.text("progress"), arguments.path("model"),
         arguments.number("tokens"), arguments.text("strategy")});
    if (result.rejection)
      say("{} is rejected: {}: {}", result.isf, name_of(result.rejection->reason), result.rejection->detail);
  });
}

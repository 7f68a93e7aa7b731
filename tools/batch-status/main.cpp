#include "measure/results/report.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {.name = "batch-status",
                     .summary = "Shows how far a batch has come, or every batch of the work directory.",
                     .options = {{"name", "of the batch"},
                                 {"workdir", "the folder of all results", Option::kValue, "work"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    Strings texts;
    for (const campaign::Campaign& batch :
         campaign::batches_in(arguments.path("workdir"), arguments.text("name"))) {
      texts.push_back(results::status_text(batch));
    }
    fmt::print("{}", texts.empty() ? "No batch has been started.\n" : join(texts, "\n"));
  });
}

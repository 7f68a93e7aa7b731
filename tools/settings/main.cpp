#include "base/sandbox.h"
#include "base/tool.h"
#include "ship/pipeline/settings.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "settings",
      .summary =
          "Checks the values given to make, stores those that changed in <workdir>/<project>/settings/,\n"
          "and prints them as shell commands. Each option is the Make variable of the same name.",
      .options = {{"workdir", "the folder of all results", Option::kRequired},
                  {"project", "a project of the dataset, or a name for your own"},
                  {"source", "a folder or a git URL"},
                  {"recipe", "how to fetch and build the project"},
                  {"upstream", "1 for the upstream repository instead of Debian's package"},
                  {"function", "make only harnesses that reach this function"},
                  {"seed", "the seed of the trials"},
                  {"effort", "how much work each harness gets"},
                  {"budget", "CPU time for trying triplets, such as 15m"},
                  {"llm", "a model's profile: a name in configs/models/, or a file"},
                  {"llm-url", "the address of an OpenAI-compatible server"},
                  {"llm-model", "the model's name on that server"},
                  {"strategy", "how the model is used: rescue, staged or one-shot"},
                  {"tokens", "the most tokens that the model may use"},
                  {"sandbox", "off lets a model's code run without bubblewrap"},
                  {"keep", "values that are not given stay as they are stored", Option::kSwitch},
                  {"locate", "only check the values, and print the project's folder", Option::kSwitch}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const pipeline::Request request = {
        .workdir = arguments.text("workdir"),
        .project = arguments.text("project"),
        .source = arguments.text("source"),
        .recipe = arguments.text("recipe"),
        .upstream = arguments.text("upstream"),
        .function = arguments.text("function"),
        .seed = arguments.text("seed"),
        .effort = arguments.text("effort"),
        .budget = arguments.text("budget"),
        .model = {arguments.text("llm"), arguments.text("llm-url"), arguments.text("llm-model")},
        .strategy = arguments.text("strategy"),
        .tokens = arguments.text("tokens"),
        .sandbox_waived = arguments.text("sandbox") == "off",
        .keep = arguments.has("keep")};
    pipeline::Settings settings = pipeline::resolve(request);
    const project::Layout layout = pipeline::locate(request);
    if (arguments.has("locate")) return fmt::print("{}\n", layout.root().string());

    pipeline::greet_model(request, settings);
    if (why_no_sandbox()) say("Harnesses run without a sandbox, since {}.", *why_no_sandbox());
    pipeline::store_settings(layout, settings);
    fmt::print("{}", pipeline::shell_exports(settings));
  });
}

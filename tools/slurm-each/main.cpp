#include <thread>

#include "measure/slurm/slurm.h"

using namespace lorimer;

int main(int argc, char** argv) {
  Tool tool = {
      .name = "slurm-each",
      .summary =
          "Runs COMMAND (after --) as a Slurm job array, once for each word, which takes the place of {}.\n"
          "Waits until all have ended, well or not. Each one's output is FOLDER/logs/<word>.log.",
      .operands = {"FOLDER", "COMMAND..."},
      .options = {{"each", "a word; give one for each task", Option::kRepeated}}};
  append(tool.options, slurm::resource_options());
  return tool.run(argc, argv, [](const Arguments& arguments) {
    constexpr double kSecondsForEach = 8 * 3600;
    if (!arguments.has("COMMAND")) throw UsageError("COMMAND is missing");
    const slurm::Queue queue(arguments.path("FOLDER"), slurm::with_options({}, arguments));
    if (!queue.jobs().empty()) throw Error("{}: its earlier jobs have not ended", arguments.text("FOLDER"));

    std::vector<slurm::Task> tasks;
    for (const std::string& word : arguments.all("each")) {
      tasks.push_back({word, arguments.all("COMMAND")});
      for (std::string& argument : tasks.back().command) argument = replace_all(argument, "{}", word);
      fs::remove(queue.log(word));
    }
    say("Waiting for Slurm job {}",
        join(queue.submit({.name = "each", .seconds = kSecondsForEach, .tasks = tasks}), ", "));
    for (int pause = 1; !queue.jobs().empty(); pause = std::min(pause + 1, 30)) {
      std::this_thread::sleep_for(std::chrono::seconds(pause));
    }
  });
}

#include <thread>

#include "base/tool.h"
#include "learn/probe/ways.h"
#include "prove/seeds/pool.h"

int main(int argc, char** argv) {
  using namespace lorimer;
  const Tool tool = {
      "probe",
      "Proposes a contract for each function, and finds the ways in by running small programs.",
      {"facts.json"},
      {kOutputOption, {"jobs", "how many run at once; 0 for one on each core", Option::kValue, "0"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const project::Layout layout = project::Layout::around(arguments.path("facts.json"));
    fs::remove_all(layout.written());
    const long jobs =
        arguments.number("jobs") > 0 ? arguments.number("jobs") : std::thread::hardware_concurrency();
    const probe::Library library(layout, seeds::documents_in(seeds::load_pool(layout)));
    probe::save_knowledge(arguments.path("output"), probe::probe_project(layout, contracts::Api(layout),
                                                                         library, static_cast<int>(jobs)));
  });
}

#include "base/tool.h"
#include "learn/traces/record.h"

int main(int argc, char** argv) {
  using namespace lorimer;
  const Tool tool = {
      "record",
      "Runs the project's own tests, examples and tools in the sandbox, and writes down their\n"
      "calls. The bytes that went in and out are kept in recorded/.",
      {"facts.json"},
      {kOutputOption}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const Path file = arguments.path("facts.json");
    const traces::Traces found = traces::record(project::Layout::around(file), facts::load_facts(file));
    traces::save_traces(arguments.path("output"), found);
    say("record: {} traces from {} of {} clients; {} documents", found.traces.size(),
        std::ranges::count(found.clients, "", &traces::Client::problem), found.clients.size(),
        found.documents.size());
  });
}

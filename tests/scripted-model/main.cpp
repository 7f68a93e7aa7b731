#include <unistd.h>

#include "base/tool.h"
#include "base/yaml.h"
#include "scripted-model/server.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      "scripted-model",
      "Serves a script of chat replies on loopback until it is killed, and prints its address.",
      {"SCRIPT"},
      {kOutputOption,
       {"port", "the port; 0 takes a free one", Option::kValue, "0"},
       {"log", "append each request's body to this file"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const scripted::Server server(load_yaml<scripted::Script>(arguments.path("SCRIPT")),
                                  static_cast<int>(arguments.number("port")), arguments.path("log"));
    write_output(arguments.path("output"), server.profile().url + "\n");
    std::fflush(stdout);
    pause();
  });
}

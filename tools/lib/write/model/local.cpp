#include "write/model/local.h"

#include <arpa/inet.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <limits>

#include "write/model/http.h"

namespace lorimer::model {
namespace {

constexpr double kNoDeadline = std::numeric_limits<double>::infinity();

int free_port() {
  const int probe = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  const bool found = bind(probe, generic, size) == 0 && getsockname(probe, generic, &size) == 0;
  close(probe);
  if (!found) throw Error("cannot find a free port: {}", std::strerror(errno));
  return ntohs(address.sin_port);
}

Command server_command(Strings arguments, int port, const Path& log) {
  append(arguments, {"--port", std::to_string(port), "--threads", "1"});
  // A cluster's llama-server finds its libraries and its GPU through the environment.
  return {.arguments = arguments, .inherit_environment = true, .log = log, .deadline = kNoDeadline};
}

}  // namespace

Strings prepare_local_model(const std::string& base, const Path& adapter) {
  say("Getting the local model ready. The first time, this downloads it.");
  const Outcome outcome = run({.arguments = {resource("pipelines/model-server.sh"), "command"},
                               .environment = {{"BASE_MODEL", base}, {"ADAPTER", adapter}},
                               .inherit_environment = true,
                               .deadline = kNoDeadline});
  if (!outcome.ok()) throw Error("the local model cannot be served:\n{}", last_lines(outcome.err, 10));
  fmt::print(stderr, "{}", outcome.err);
  return split(outcome.out, "\n");
}

std::string local_model_name(const Strings& command) {
  return *std::next(std::ranges::find(command, "--alias"));
}

LocalServer::LocalServer(const Strings& command, const Path& log)
    : port_(free_port()),
      process_(server_command(command, port_, log)),
      profile_(choose_profile({"llama.cpp", fmt::format("http://127.0.0.1:{}/v1", port_)}).value()) {
  while (exchange({.url = profile_.url + "/health", .timeout = 5}, false).status != 200) {
    if (process_.wait_for(0.2)) {
      throw Error("llama-server ended. The end of {}:\n{}", log.string(), last_lines(read_file(log), 8));
    }
  }
}

// Nothing of the server's needs saving, and a request under way would hold up a gentler end.
double LocalServer::stop() {
  process_.signal(SIGKILL);
  return process_.wait().cpu_seconds;
}

}  // namespace lorimer::model

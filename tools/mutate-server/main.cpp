#include <csignal>

#include "base/tool.h"
#include "measure/mutation/server.h"

using namespace lorimer;

namespace {

/// Scripts set the variables that Make takes, and the one that the mutator reads.
std::string option_or_variable(const Arguments& arguments, const std::string& option, const char* variable) {
  const char* const value = std::getenv(variable);
  return arguments.has(option) || value == nullptr ? arguments.text(option) : value;
}

void serve(const Arguments& arguments) {
  const Path socket = option_or_variable(arguments, "socket", "LORIMER_MUTATOR_SOCKET");
  if (socket.empty()) throw UsageError("--socket is missing");
  const auto chosen = model::choose_profile({option_or_variable(arguments, "llm", "LLM"),
                                             option_or_variable(arguments, "url", "LLM_URL"),
                                             option_or_variable(arguments, "model", "LLM_MODEL")});
  if (!chosen && !arguments.has("maker")) throw UsageError("name a model with --llm or --url, or a --maker");
  mutation::ServerOptions options = {socket, arguments.path("output"), arguments.number("budget")};
  for (const std::string& file : arguments.all("maker")) options.makers[file] = file;
  const auto profile = chosen ? std::optional(model::probe(*chosen, "fuzzing inputs")) : std::nullopt;

  // Blocked before the server's threads start, so that only this one takes them.
  sigset_t endings;
  sigemptyset(&endings);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&endings, number);
  pthread_sigmask(SIG_BLOCK, &endings, nullptr);

  mutation::Server server(profile, options);
  say("Listening at {}.", socket.string());
  const timespec second = {.tv_sec = 1};
  while (!server.fault() && sigtimedwait(&endings, nullptr, &second) < 0) {
  }
  server.stop();
  if (options.figures.empty()) mutation::save_figures({}, server.figures());
  if (const auto fault = server.fault()) throw Error("{}", *fault);
}

}  // namespace

int main(int argc, char** argv) {
  const Tool tool = {
      "mutate-server",
      "Has a language model or a maker mutate the inputs that AFL++ posts through liblorimer-mutator.so,\n"
      "until it is interrupted. Writes its figures as JSON.",
      {},
      {{"socket", "the Unix socket to listen at (default: $LORIMER_MUTATOR_SOCKET)"},
       {"llm", "a profile's name or file (default: $LLM)"},
       {"url", "an OpenAI-compatible server (default: $LLM_URL)"},
       {"model", "the model's name on that server (default: $LLM_MODEL)"},
       {"maker", "a maker's C file, for fuzzers whose LORIMER_MUTATOR_MAKER is that text", Option::kRepeated},
       {"budget", "tokens after which the model is asked no more; 0 for no limit", Option::kValue, "0"},
       {"output,o", "keep the figures up to date in this file, instead of printing them at the end"}}};
  return tool.run(argc, argv, serve);
}

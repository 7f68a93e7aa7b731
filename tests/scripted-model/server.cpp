#include "scripted-model/server.h"

#include <httplib.h>

#include <csignal>

#include "base/json.h"
#include "write/model/client.h"

namespace lorimer::scripted {
namespace {

constexpr auto kJson = "application/json";
constexpr auto kHost = "127.0.0.1";

std::string body_for(const Rule& rule) {
  if (rule.fault == Fault::kMalformed) return R"({"choices": [{"message": )";
  if (rule.status != 200) return json_text({{"error", {{"message", rule.say}, {"param", rule.param}}}});
  const Json choice = {{"message", {{"role", "assistant"}, {"content", rule.say}}},
                       {"finish_reason", rule.finish_reason}};
  return json_text({{"choices", Json::array({choice})},
                    {"usage", {{"prompt_tokens", kPromptTokens}, {"completion_tokens", kCompletionTokens}}}});
}

void respond(const Rule& rule, httplib::Response& response) {
  response.status = rule.status;
  if (!rule.retry_after.empty()) response.set_header("Retry-After", rule.retry_after);
  const std::string body = body_for(rule);
  if (rule.fault != Fault::kCut) return response.set_content(body, kJson);
  response.set_content_provider(body.size(), kJson, [body](size_t, size_t, httplib::DataSink& sink) {
    sink.write(body.data(), body.size() / 2);
    return false;
  });
}

}  // namespace

struct Server::State {
  Script script;
  Path log;
  int port = 0;
  httplib::Server http;
  std::thread listener;

  std::mutex mutex;
  std::condition_variable stopped;
  bool stopping = false;
  Strings requests;
  int at_once = 0;
  int most_at_once = 0;

  Rule rule_for(const httplib::Request& request) {
    const std::string offered = request.get_header_value("Authorization");
    if (!script.key.empty() && offered != "Bearer " + script.key) {
      return {.say = "Incorrect API key: " + offered, .status = 401};
    }
    const Json body = Json::parse(request.body);
    if (body.value("max_tokens", script.least_limit) < script.least_limit)
      return {.say = "the limit was reached before any output", .status = 400};
    std::string messages;
    for (const Json& message : body.at("messages")) messages += message.at("content").get<std::string>();
    if (messages == model::kProbePrompt) return {.say = "OK"};

    requests.push_back(request.body);
    if (!log.empty()) append_line(log, request.body);
    const auto found = std::ranges::find_if(script.rules, [&](const Rule& rule) {
      return std::ranges::all_of(rule.when,
                                 [&](const std::string& text) { return has_text(messages, text); });
    });
    if (found == script.rules.end()) return {.say = "no rule of the script matches", .status = 400};
    Rule rule = *found;
    if (found->times > 0 && --found->times == 0) script.rules.erase(found);
    return rule;
  }

  void chat(const httplib::Request& request, httplib::Response& response) {
    std::unique_lock lock(mutex);
    most_at_once = std::max(most_at_once, ++at_once);
    const Rule rule = rule_for(request);
    const std::chrono::duration<double> delay(rule.fault == Fault::kStall ? 86400 : rule.delay);
    stopped.wait_for(lock, delay, [this] { return stopping; });
    respond(rule, response);
    --at_once;
  }
};

Server::Server(Script script, int port, Path log) : state_(std::make_unique<State>()) {
  std::signal(SIGPIPE, SIG_IGN);
  state_->script = std::move(script);
  state_->log = std::move(log);
  httplib::Server& http = state_->http;
  // Each stalled request keeps a thread.
  http.new_task_queue = [] { return new httplib::ThreadPool(32); };
  http.Post("/v1/chat/completions", [this](const httplib::Request& request, httplib::Response& response) {
    state_->chat(request, response);
  });
  http.Get("/v1/models", [](const httplib::Request&, httplib::Response& response) {
    response.set_content(R"({"data": [{"id": "scripted"}]})", kJson);
  });
  state_->port = port == 0 ? http.bind_to_any_port(kHost) : http.bind_to_port(kHost, port) ? port : -1;
  if (state_->port < 0) throw Error("cannot listen on port {}", port);
  state_->listener = std::thread([&http] { http.listen_after_bind(); });
  while (!http.is_running()) std::this_thread::yield();
}

Server::~Server() {
  {
    const std::lock_guard lock(state_->mutex);
    state_->stopping = true;
  }
  state_->stopped.notify_all();
  state_->http.stop();
  state_->listener.join();
}

model::Profile Server::profile() const {
  return {.url = fmt::format("http://{}:{}/v1", kHost, state_->port),
          .model = "scripted",
          .key_variable = "SCRIPTED_MODEL_KEY",
          .backoff = 0};
}

Strings Server::requests() const {
  const std::lock_guard lock(state_->mutex);
  return state_->requests;
}

int Server::most_at_once() const {
  const std::lock_guard lock(state_->mutex);
  return state_->most_at_once;
}

}  // namespace lorimer::scripted

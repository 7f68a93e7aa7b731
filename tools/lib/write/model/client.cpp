#include "write/model/client.h"

#include <cmath>
#include <future>
#include <thread>

#include "write/model/protocol.h"

namespace lorimer::model {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr double kLongestBackoff = 30;
constexpr double kLongestRetryAfter = 120;
/// For the chat template around the messages.
constexpr long kTemplateTokens = 64;

Error unusable(const Profile& profile, std::string_view cause) {
  return Error("the model server at {} is of no use: {}", profile.url, cause);
}

void pause_before_retry(const Profile& profile, int retry, const HttpResponse& response,
                        const std::atomic<bool>& cancelled) {
  const double seconds = response.retry_after ? std::min(*response.retry_after, kLongestRetryAfter)
                                              : std::min(std::ldexp(profile.backoff, retry), kLongestBackoff);
  const auto start = Clock::now();
  while (!cancelled && Seconds(Clock::now() - start).count() < seconds) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

/// Completes what the server reported. Where it counted no tokens they are estimated, so that a budget holds.
void complete_usage(const Profile& profile, const std::string& sent, Clock::time_point start, Reply& reply) {
  Usage& usage = reply.usage;
  if (usage.requests > 0 && usage.tokens() == 0) {
    usage.prompt_tokens = estimate_tokens(sent);
    usage.completion_tokens = estimate_tokens(reply.text);
  }
  usage.cost =
      (usage.prompt_tokens * profile.input_price + usage.completion_tokens * profile.output_price) / 1e6;
  usage.seconds = Seconds(Clock::now() - start).count();
}

HttpResponse list_models(const Profile& profile) {
  return exchange({profile.url + "/models", profile.key(), "", profile.timeout}, false);
}

std::string offered_models(const Profile& profile) {
  const Strings names = read_model_names(list_models(profile));
  return names.empty() ? "" : ". Name one with LLM_MODEL; it offers: " + join(names, ", ");
}

/// Sends one prompt until there is a reply or the retries are spent. Corrects `profile` as the server asks.
Reply send(Profile& profile, const Request& request, const std::string& prompt,
           const std::atomic<bool>& cancelled) {
  for (int retry = 0;;) {
    const auto start = Clock::now();
    const HttpResponse response = exchange({profile.url + "/chat/completions", profile.key(),
                                            request_body(profile, request, prompt), profile.timeout},
                                           cancelled);
    auto [next, reply] = read_answer(profile, response);
    switch (next) {
      case Answer::kTake:
        complete_usage(profile, request.system + prompt, start, reply);
        return reply;
      case Answer::kRetry:
      case Answer::kSlowDown:
        // A limit on the rate mostly lasts a minute.
        if (retry >= profile.retries * (next == Answer::kSlowDown ? 2 : 1) || cancelled) return reply;
        pause_before_retry(profile, retry++, response, cancelled);
        break;
      case Answer::kRenameLimit:
        profile.max_output_field = "max_completion_tokens";
        break;
      case Answer::kDropTemperature:
        profile.fixed_temperature = true;
        break;
      case Answer::kNoSuchModel:
        throw unusable(profile, reply.problem + offered_models(profile));
      case Answer::kGiveUp:
        throw unusable(profile, reply.problem);
    }
  }
}

std::string only_model(const Profile& profile) {
  const HttpResponse response = list_models(profile);
  if (response.status != 200) throw unusable(profile, read_answer(profile, response).reply.problem);
  const Strings names = read_model_names(response);
  if (names.size() == 1) return names.front();
  throw Error("name the model with LLM_MODEL; {} offers: {}", profile.url,
              names.empty() ? "none" : join(names, ", "));
}

}  // namespace

// A real completion, since servers list their models without checking the key, the name or the credit.
Profile probe(Profile profile, std::string_view material) {
  if (profile.needs_key && profile.key().empty()) {
    throw unusable(profile, fmt::format("it wants a key; set {}", profile.key_variable));
  }
  if (profile.model.empty()) profile.model = only_model(profile);
  Reply reply = send(profile, {.max_tokens = 16}, std::string(kProbePrompt), false);
  // A model that reasons may refuse so low a limit.
  if (reply.usage.requests == 0 && reply.problem.starts_with("HTTP 400"))
    reply = send(profile, {}, std::string(kProbePrompt), false);
  if (reply.usage.requests == 0) throw unusable(profile, reply.problem);
  const std::string_view remark = is_loopback(profile.host())          ? " (this machine)"
                                  : profile.url.starts_with("http://") ? ", unencrypted"
                                                                       : "";
  say("Model {}: {} will be sent to {}{}.", profile.model, material, profile.host(), remark);
  return profile;
}

Client::Client(Profile profile, std::optional<Account> account)
    : profile_(std::move(profile)), account_(std::move(account)) {}

Reply Client::ask(Request request) const {
  if (reasons_) request.max_tokens = 0;
  Reply reply = ask_as_it_is(request);
  if (request.max_tokens > 0 && reply.ending == Ending::kTruncated && trim(reply.text).empty())
    reasons_ = true;
  return reply;
}

Reply Client::ask_as_it_is(const Request& request) const {
  Reply reply = {
      .ending = Ending::kTooLong,
      .problem = fmt::format("the prompt does not fit in a window of {} tokens", profile_.context)};
  long room =
      profile_.context - output_limit(profile_, request) - estimate_tokens(request.system) - kTemplateTokens;
  while (reply.ending == Ending::kTooLong) {
    const std::optional<std::string> prompt = fit(request.sections, room);
    if (!prompt) break;
    reply = account_ ? ask_on_account(*account_, request, *prompt) : ask_server(request, *prompt);
    // Should the server find the prompt too long after all, go on with a shorter one.
    room = estimate_tokens(*prompt) * 3 / 4 - 1;
  }
  return reply;
}

Reply Client::ask_server(const Request& request, const std::string& prompt) const {
  Profile corrected = profile_;
  return send(corrected, request, prompt, cancelled_);
}

Reply Client::ask_on_account(const Account& account, const Request& request,
                             const std::string& prompt) const {
  const std::string question =
      fmt::format("attempt {}: {}", request.attempt, request_body(profile_, request, prompt));
  if (auto known = account.recall(question)) return *known;

  const auto turn = account.take_turn(profile_.parallel);
  if (!account.affords(estimate_tokens(request.system + prompt))) {
    return {.ending = Ending::kOverBudget, .problem = "the budget of tokens is spent"};
  }
  Reply reply = ask_server(request, prompt);
  if (reply.usage.requests > 0) {
    account.remember(question, reply);
    account.charge(request.stage, reply.usage);
  }
  return reply;
}

std::vector<Reply> Client::ask_all(const std::vector<Request>& requests) const {
  std::vector<Reply> replies(requests.size());
  std::atomic<size_t> next = 0;
  std::vector<std::future<void>> workers(std::min<size_t>(profile_.parallel, requests.size()));
  for (auto& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (size_t index = next++; index < requests.size(); index = next++)
        replies[index] = ask(requests[index]);
    });
  }
  for (auto& worker : workers) worker.get();
  return replies;
}

}  // namespace lorimer::model

// The chat client. Once, at the start of a run:
//
//   if (auto profile = choose_profile({llm, url, model})) save(file, probe(*profile, "source code"));
//
// Then in any number of processes, each with the key's variable in its environment:
//
//   Client client(load<Profile>(file), Account(folder, budget));
//   Reply reply = client.ask({.stage = "stage2", .sections = {{task}, {examples, 1}}, .attempt = attempt});
#pragma once

#include <atomic>

#include "write/model/account.h"
#include "write/model/chat.h"
#include "write/model/profile.h"

namespace lorimer::model {

/// All that `probe` sends.
inline constexpr std::string_view kProbePrompt = "Reply with the word OK.";

/// Shows that the model answers, and tells the user which host will receive the `material`. Throws with the
/// cause otherwise. The result is the profile with what was learnt: the model's name, the fields it refuses.
Profile probe(Profile profile, std::string_view material);

/// May be used by several threads at once.
class Client {
 public:
  /// Without an account nothing is cached or counted, and the caller bounds its own requests.
  explicit Client(Profile profile, std::optional<Account> account = std::nullopt);

  /// A bad reply is a result. Throws only where no request can succeed: a wrong key, no such model, no
  /// credit.
  Reply ask(Request request) const;

  /// In parallel, as far as the profile allows. The replies are in the requests' order.
  std::vector<Reply> ask_all(const std::vector<Request>& requests) const;

  /// Makes every request, under way or to come, fail within about a second.
  void cancel() { cancelled_ = true; }

 private:
  Reply ask_as_it_is(const Request& request) const;
  Reply ask_server(const Request& request, const std::string& prompt) const;
  Reply ask_on_account(const Account& account, const Request& request, const std::string& prompt) const;

  Profile profile_;
  std::optional<Account> account_;
  std::atomic<bool> cancelled_ = false;
  /// A whole reply went on reasoning, so from then on each gets the profile's limit.
  mutable std::atomic<bool> reasons_ = false;
};

}  // namespace lorimer::model

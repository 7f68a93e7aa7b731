// A chat server on loopback that follows a script. It tests Lorimer's logic, and is no evidence about a
// model.
//
//   key: sesame
//   rules:
//     - {status: 429, retry_after: 0, times: 1}
//     - {when: [Stage 4, parse_header], say: "```c\n...\n```"}
#pragma once

#include <memory>

#include "base/text.h"
#include "write/model/profile.h"

namespace lorimer::scripted {

enum class Fault { kNone, kStall, kCut, kMalformed };
LORIMER_NAMES(Fault, "none", "stall", "cut", "malformed")

/// The first rule that matches a request, and is not used up, answers it.
struct Rule {
  /// The messages hold all of these texts.
  Strings when;
  /// How often the rule answers; 0 for always.
  int times = 0;
  /// The reply, or with another status than 200 the error's message.
  std::string say;
  std::string finish_reason = "stop";
  int status = 200;
  /// The request's field that an error blames.
  std::string param;
  std::string retry_after;
  /// Seconds before the answer.
  double delay = 0;
  Fault fault = Fault::kNone;
  LORIMER_FIELDS(when, times, say, finish_reason, status, param, retry_after, delay, fault)
};

/// The client's probe is answered whatever the rules say, and uses none of them up.
struct Script {
  std::vector<Rule> rules;
  /// If set, a request without it is refused with a message that repeats what it got.
  std::string key;
  /// A lower limit on a reply's tokens is refused, as by a model that reasons.
  int least_limit = 0;
  LORIMER_FIELDS(rules, key, least_limit)
};

/// Each reply is reported to have cost this much.
inline constexpr long kPromptTokens = 100;
inline constexpr long kCompletionTokens = 10;

class Server {
 public:
  /// Port 0 takes a free one. The bodies of the requests are also appended to `log`, if it is given.
  explicit Server(Script script, int port = 0, Path log = {});
  ~Server();

  /// For this server, with retries that do not wait.
  model::Profile profile() const;
  /// The bodies received so far, but for probes.
  Strings requests() const;
  int most_at_once() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lorimer::scripted

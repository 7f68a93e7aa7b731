// What is asked of a model and what comes back.
#pragma once

#include <limits>
#include <vector>

#include "base/record.h"

namespace lorimer::model {

/// A part of a prompt, which is sent whole or not at all.
struct Section {
  static constexpr int kEssential = std::numeric_limits<int>::max();

  std::string text;
  /// Where the window is too small, the lowest goes first, and among equals the last.
  int priority = kEssential;
};

struct Request {
  /// The account that the tokens are charged to, such as "label" or "stage2".
  std::string stage;
  std::string system;
  /// Joined by blank lines into the user's message.
  std::vector<Section> sections;
  /// The same request gets the same reply from the cache; another attempt gets a fresh sample.
  long attempt = 0;
  double temperature = 0.7;
  /// The most tokens that a useful reply has; 0 for the profile's limit.
  int max_tokens = 0;
  /// GBNF that the reply should follow, for servers that can enforce it.
  std::string grammar;
};

struct Usage {
  long requests = 0;
  long prompt_tokens = 0;
  long completion_tokens = 0;
  /// 0 if the profile has no prices.
  double cost = 0;
  /// Spent waiting for replies.
  double seconds = 0;
  LORIMER_FIELDS(requests, prompt_tokens, completion_tokens, cost, seconds)

  long tokens() const { return prompt_tokens + completion_tokens; }
  Usage& operator+=(const Usage& more);
};

enum class Ending {
  kComplete,
  /// Cut off by the limit on tokens, or while still reasoning.
  kTruncated,
  kEmpty,
  /// The essential sections alone overflow the window.
  kTooLong,
  kOverBudget,
  /// The server gave no usable answer, retries included.
  kFailed,
};
LORIMER_NAMES(Ending, "complete", "truncated", "empty", "too-long", "over-budget", "failed")

struct Reply {
  Ending ending = Ending::kComplete;
  /// Without the reasoning, and otherwise as it came.
  std::string text;
  /// Unless the reply is complete, what went wrong, for people.
  std::string problem;
  /// What the reply cost when it was first given.
  Usage usage;
  bool cached = false;
  LORIMER_FIELDS(ending, text, problem, usage)

  bool ok() const { return ending == Ending::kComplete; }
};

/// On the high side for code. The tokenizer is the server's secret, so its refusal has the last word.
long estimate_tokens(std::string_view text);

/// The sections that fit in `tokens`, joined in their order. Nothing if the essential ones do not.
std::optional<std::string> fit(std::vector<Section> sections, long tokens);

/// What follows the model's reasoning. Nothing if the reasoning never ends.
std::optional<std::string> without_reasoning(std::string_view content);

/// The closed ``` blocks of a reply, without their fences.
std::vector<std::string> fenced_blocks(std::string_view text);

/// The longest of them.
std::optional<std::string> fenced_block(std::string_view text);

}  // namespace lorimer::model

// Which model to ask, and how its server wants to be asked. A profile never holds the key, so it may be
// saved.
#pragma once

#include "base/files.h"
#include "base/record.h"

namespace lorimer::model {

/// A file of configs/models/. The defaults suit a server of which nothing is known.
struct Profile {
  /// What stands before "/chat/completions".
  std::string url;
  /// If empty, `probe` takes the one model that the server offers.
  std::string model;
  /// The environment variable that holds the key.
  std::string key_variable = "OPENAI_API_KEY";
  bool needs_key = false;
  /// The window, in tokens, for prompt and reply together.
  int context = 32768;
  /// The most tokens in a reply, its reasoning included.
  int max_output = 4096;
  std::string max_output_field = "max_tokens";
  /// The model refuses any temperature but its own.
  bool fixed_temperature = false;
  /// Where a request takes a GBNF grammar, as a JSON pointer. Empty if it takes none.
  std::string grammar_field;
  /// A JSON object with the vendor's own fields, added to each request.
  std::string extra = "{}";
  /// Requests under way at once.
  int parallel = 4;
  /// Seconds for one request.
  double timeout = 600;
  int retries = 4;
  /// Seconds before the first retry. Each later one waits twice as long, unless the server names a time.
  double backoff = 0.5;
  /// Money for a million tokens.
  double input_price = 0;
  double output_price = 0;
  LORIMER_FIELDS(url, model, key_variable, needs_key, context, max_output, max_output_field,
                 fixed_temperature, grammar_field, extra, parallel, timeout, retries, backoff, input_price,
                 output_price)

  std::string host() const;
  /// From the environment; empty if there is none.
  std::string key() const;
};

/// The user's LLM (a profile's name or file), LLM_URL and LLM_MODEL. The last two override the first.
struct Choice {
  std::string llm;
  std::string url;
  std::string model;
  LORIMER_FIELDS(llm, url, model)
};

/// Nothing if the user asked for no model. Contacts no server.
std::optional<Profile> choose_profile(const Choice& choice);

}  // namespace lorimer::model

// What mutation knows of a fuzz target's inputs.
#pragma once

#include "measure/mutation/wire.h"

namespace lorimer::mutation {

struct Target {
  /// The format's name, for the prompt. May be empty.
  std::string format;
  /// Unless it is given, each input's content decides.
  std::optional<Encoding> encoding;
  /// Bytes at an input's end that hold the harness's choices, and that the model never sees.
  size_t trailer = 0;
  /// The maker to ask instead of the model. May be empty.
  std::string maker;

  /// The input without its trailer.
  std::string_view body_of(std::string_view input) const;
  std::string_view trailer_of(std::string_view input) const { return input.substr(body_of(input).size()); }
  Encoding encoding_of(std::string_view body) const;
  /// Asks about `length` bytes at `offset` of a body.
  Question question(std::string_view body, size_t offset, size_t length) const;
};

/// From a user's words; the last two may be empty.
Target parse_target(std::string_view format, std::string_view encoding, std::string_view trailer);

/// The least that must be replaced to turn one string of bytes into another.
struct Edit {
  size_t offset = 0;
  std::string removed;
  std::string inserted;
};

Edit edit_between(std::string_view before, std::string_view after);

}  // namespace lorimer::mutation

// What a long harness does for one purpose, as a harness of its own.
#pragma once

#include "learn/protocol/protocol.h"

namespace lorimer::protocol {

enum class Purpose {
  /// The path under its settings, and the largest jobs that follow it.
  kMain,
  /// The calls that leave their objects as they are, and those that do not.
  kQuery,
  kEdit,
  /// The check for wrong answers.
  kCheck,
};
LORIMER_NAMES(Purpose, "main", "query", "edit", "check")

struct Part {
  /// What follows the whole's id in its own.
  std::string name;
  Purpose purpose = Purpose::kMain;
  Protocol protocol;
  bool checks = false;
  LORIMER_FIELDS(name, purpose, protocol, checks)
};

}  // namespace lorimer::protocol

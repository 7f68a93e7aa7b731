// Which function makes an object that a call needs.
#pragma once

#include "learn/protocol/setting.h"

namespace lorimer::protocol {

/// Whether it is a C++ constructor that needs no other object.
bool constructs_from_values(const contracts::Api& api, const contracts::Contract& maker);

struct Need {
  std::string kind;
  /// The caller must own it.
  bool owned = false;
  /// No public field will do.
  bool shuns_fields = false;
  /// The kinds that it is needed for. Its maker must not need those in turn.
  Strings purposes;
};

/// The functions whose standing hypotheses make such an object, the likeliest first.
Strings makers_of(const contracts::Api& api, const contracts::Contracts& contracts, const std::string& kind);

/// The best that can run in this setting, other than those that are under way in `making`. Null if none can.
const contracts::Contract* maker_for(const Setting& setting, const Protocol& protocol, const Strings& making,
                                     const Need& need);

}  // namespace lorimer::protocol

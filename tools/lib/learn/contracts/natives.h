// What the types of a C++ function settle, where C leaves it to evidence.
#pragma once

#include "learn/contracts/api.h"
#include "learn/contracts/contract.h"

namespace lorimer::contracts {

/// Narrows the proposed hypotheses to those that the declaration allows.
void heed_declaration(const Api& api, const facts::Function& function, Contract& contract);

/// Whether it is the step from an object to its base class.
inline bool is_conversion(const facts::Function& function) {
  return function.native && function.native->way == facts::Way::kBase;
}

/// A way in of C++ mostly puts its result in such an argument, and what that held before is lost.
bool overwrites(const Api& api, const std::string& way_in, const std::string& kind);

/// The kind, and those of its base classes.
Strings with_bases(const Api& api, const std::string& kind);

}  // namespace lorimer::contracts

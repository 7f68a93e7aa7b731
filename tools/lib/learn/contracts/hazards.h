// Functions that no harness calls, since a failure in them would prove nothing.
#pragma once

#include "learn/contracts/api.h"

namespace lorimer::contracts {

/// What the project or the user says against calling it, which binds every author. Empty if nothing.
std::string why_unsafe(const Api& api, const facts::Function& function);

class Hazards {
 public:
  explicit Hazards(const Api& api);

  /// Empty if the rules may call it.
  std::string against(const facts::Function& function) const;

 private:
  const Api& api_;
  std::unordered_map<std::string, CallGraph::Chain> reaching_outside_;
  /// Functions whose nearest jump is a longjmp that nothing catches, and those where it is a setjmp.
  std::set<std::string> throwing_;
  std::set<std::string> catching_;
  /// Kinds of object on which some calls catch errors that others let out, with nowhere for a caller to land.
  std::set<std::string> machines_;
};

}  // namespace lorimer::contracts

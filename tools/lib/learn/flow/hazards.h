// Functions that a harness must not call, because a crash in them would prove nothing or the call would
// reach outside the process.
#pragma once

#include "learn/flow/api.h"
#include "learn/flow/labels.h"

namespace lorimer::flow {

class Hazards {
 public:
  explicit Hazards(const Api& api);

  /// Every reason against the function, in words; none if it may be called.
  Strings against(const facts::Function& function, const Label& label) const;

 private:
  std::string effect(const facts::Function& function, const Label& label) const;

  const Api& api_;
  std::unordered_map<std::string, std::string> reaching_outside_;
  std::unordered_map<std::string, std::string> changing_files_;
  std::unordered_map<std::string, std::string> using_terminal_;
  std::unordered_map<std::string, std::string> throwing_;
  /// The objects on which some calls throw, and some way in catches.
  std::set<std::string> machines_;
};

}  // namespace lorimer::flow

// Which functions may become optional calls, as far as that is known before an experiment.
#pragma once

#include "learn/probe/company.h"

namespace lorimer::probe {

class Eligibility {
 public:
  Eligibility(const Bench& bench, const Protocol& protocol);

  /// Those that work on such an object, the most promising first. For no kind, the library's switches.
  Strings functions_of(const std::string& kind) const;
  /// In words for the report. Empty if there is none.
  std::string objection_to(const std::string& function, const std::string& kind,
                           const Protocol& way_there) const;

 private:
  bool upsets_loop_over(const facts::Function& function, const std::string& kind) const;

  const Bench& bench_;
  const std::string isf_;
  const std::set<std::string> releasers_;
  const std::multimap<std::string, std::string> containers_;
  const Company company_;
  const Strings of_host_;
  Strings tools_;
};

}  // namespace lorimer::probe

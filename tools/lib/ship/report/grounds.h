// Why a harness calls each function as it does.
#pragma once

#include "ship/report/work.h"

namespace lorimer::report {

/// One standing hypothesis of a contract.
struct Ground {
  /// A parameter's name, "result" or "success".
  std::string subject;
  std::string claim;
  /// What kind of evidence it rests on.
  std::string source;
  LORIMER_FIELDS(subject, claim, source)
};

struct Grounds {
  std::string function;
  std::vector<Ground> claims;
  LORIMER_FIELDS(function, claims)
};

/// In the order of the calls. None for a harness that was not written from contracts.
std::vector<Grounds> grounds_of(const TripletWork& one, const Work& work);

}  // namespace lorimer::report

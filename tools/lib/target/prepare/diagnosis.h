#pragma once

#include "base/text.h"

namespace lorimer::prepare {

/// Such as "the header" and "zlib.h".
struct Missing {
  std::string_view kind;
  std::string name;
  bool operator==(const Missing&) const = default;
};

/// The headers, libraries, packages and programs that a build's log says are missing, in its order.
std::vector<Missing> missing_things(std::string_view log);
Strings missing_names(std::string_view log);

/// A line to add to an error, with what a build's log says is missing. Empty if it names nothing.
std::string missing_dependency_advice(std::string_view log);

/// Lines for the start of a build that get it past complaints which GCC, or an older one, did not have.
Strings remedies(std::string_view log);

}  // namespace lorimer::prepare

// Which of the things that a failed build's log mentions may have stopped it.
#pragma once

#include "target/prepare/diagnosis.h"

namespace lorimer::prepare {

/// The likeliest first. Much that a build misses on its way is optional, so those are the last few.
std::vector<Missing> suspects_in(std::string_view log);

}  // namespace lorimer::prepare

#pragma once

#include "prove/harness/description.h"

namespace lorimer::seeds {

/// The harness's tokens and separator as a dictionary that libFuzzer and AFL++ both read.
std::string dictionary_text(const harness::Description& description);

}  // namespace lorimer::seeds

// Chooses which of the recorded bytes are kept.
#pragma once

#include "learn/traces/log.h"

namespace lorimer::traces {

/// A share for each function: first what the traces name, then short ones that differ. Lists them in
/// `traces`, whose values forget the others, and returns them.
std::vector<Content> select_documents(std::vector<Content> contents, Traces& traces);

}  // namespace lorimer::traces

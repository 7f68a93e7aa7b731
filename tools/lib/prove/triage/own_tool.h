// The reproducer that needs no code at all: one of the project's own programs, given the document.
#pragma once

#include "prove/trial/fault.h"

namespace lorimer::triage {

/// What a finding calls the file.
inline const std::string kDocumentFile = "document";

/// A shell command whose program is relative to a built tree, and which was seen to fail in `function` as
/// the harness did. Empty if there is none.
std::string own_tool_for(const trial::Target& target, const trial::Fault& fault, const std::string& function);

}  // namespace lorimer::triage

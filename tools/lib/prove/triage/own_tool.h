// The reproducer that needs no code at all: one of the project's own programs, given the document.
#pragma once

#include "base/text.h"
#include "target/project/layout.h"

namespace lorimer::triage {

/// What a finding calls the file.
inline const std::string kDocumentFile = "document";

/// With these, UndefinedBehaviorSanitizer's report names the kind of fault and its frames.
inline const std::string kUndefinedOptions =
    "print_stacktrace=1:report_error_type=1:silence_unsigned_overflow=1";

struct Errand {
  /// Where the project was built, under the sanitizer that shows the fault.
  Path tree;
  std::string document;
  std::string kind;
  std::string function;
  /// What the harness passed. Those that look like options are tried.
  Strings words;
};

/// A shell command whose program is relative to the tree, and which was seen to fail in the same function as
/// the harness did. Empty if there is none.
std::string own_tool_for(const project::Layout& layout, const Errand& errand);

}  // namespace lorimer::triage

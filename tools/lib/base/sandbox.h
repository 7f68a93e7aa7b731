// Bubblewrap around code that is not trusted: no network, and only the named folders writable.
#pragma once

#include "base/process.h"

namespace lorimer {

/// Why commands run unconfined here (no bubblewrap, no user namespaces, LORIMER_SANDBOX=off), if they do.
const std::optional<std::string>& why_no_sandbox();

/// The command inside the sandbox, or unchanged where there is none. The first of the `writable`
/// folders is its HOME and TMPDIR, and its working folder unless the command names one.
Command sandboxed(Command command, const std::vector<Path>& writable);

}  // namespace lorimer

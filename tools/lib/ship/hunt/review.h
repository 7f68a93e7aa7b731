// Bringing the ledger of findings up to date, and telling the user where it stands.
#pragma once

#include "prove/triage/findings.h"

namespace lorimer::hunt {

/// Replays every stored finding on the present builds, and triages what `fuzz` has left untriaged. An input
/// that no sanitizer fails on stays there, and is listed under `not_reproduced`.
triage::Findings review(const project::Layout& layout);

/// Sets a finding aside for good. `id` may be cut short, as long as it fits only one.
triage::Finding dismiss(const project::Layout& layout, const std::string& id, const std::string& reason);

/// For the terminal: each finding with its paths, and with what has changed since `before`.
std::string findings_text(const project::Layout& layout, const triage::Findings& before,
                          const triage::Findings& now);

/// Throws if a bug is open.
void insist_on_no_bug(const triage::Findings& all);

}  // namespace lorimer::hunt

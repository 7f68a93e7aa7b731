#pragma once

#include "ship/report/work.h"

namespace lorimer::report {

/// Which harnesses were written anew and why, and what became of the user's edits.
Strings notes_on_changes(const Work& work);

}  // namespace lorimer::report

// SINCE=revision: which harnesses bear on a change.
#pragma once

#include <map>
#include <set>

#include "ship/report/work.h"

namespace lorimer::hunt {

/// For each file of a diff without context, the first and last line of each change in its new version.
using Changes = std::map<std::string, std::vector<std::pair<int, int>>>;

Changes changes_in(std::string_view diff);

/// The keys of the functions that the changes touch.
std::set<std::string> functions_changed(const Changes& changes, const coverage::Inventory& inventory);

/// The targets that entered a function which has changed since then in the user's repository; but all of
/// them if no function has, or if one that has was never entered. Says which, and why.
Strings targets_for_change(const report::Work& work, const std::string& revision);

}  // namespace lorimer::hunt

// Which triplets are tried, and in what order. Each gets a file of its own, so that Make can tell an edit
// to one from an edit to another.
#pragma once

#include "prove/harness/result.h"
#include "target/project/layout.h"

namespace lorimer::pipeline {

/// Writes harnesses/<id>/triplet.json where it changed, then the order. Deferred triplets are skipped,
/// and the parts of long harnesses and whole harnesses come last.
void write_schedule(const project::Layout& layout);

/// Only the order, after a whole harness has come or gone.
void write_order(const project::Layout& layout);

/// The ids to try, best first. Any other folder in harnesses/ is left over from earlier triplets.
Strings scheduled_ids(const project::Layout& layout);

/// Of the harnesses that are parts of long ones.
Strings part_ids(const project::Layout& layout);

/// Calls that were left to triplets without a harness go to the first that has one. Says whether any did.
bool hand_down_calls(const project::Layout& layout);

/// None for a triplet that has not been tried to its end.
std::optional<harness::Result> load_result(const project::HarnessLayout& folder);

/// What `rollback` printed. With no result beside it, a tool failed.
Path rollback_log(const project::HarnessLayout& folder);

/// The triplet's place, as "3/12", unless those before it have used up the budget. The budget is of CPU
/// time and is read from their results, so a busy machine or a resumed run gets as far as any other.
/// A harness that the user has worked on, a whole one or a part is always admitted.
std::optional<std::string> admit(const project::Layout& layout, const std::string& id, double budget);

}  // namespace lorimer::pipeline

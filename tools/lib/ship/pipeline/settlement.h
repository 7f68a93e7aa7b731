// From the schedule to harnesses that have been tried, triaged and endured.
#pragma once

#include "target/project/layout.h"

namespace lorimer::pipeline {

/// A harness that triage blames is written once more. Each step skips what is done, so a killed run resumes.
void settle(const project::Layout& layout, long jobs);

}  // namespace lorimer::pipeline

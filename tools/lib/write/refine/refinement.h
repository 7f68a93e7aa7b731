// Refinement by coverage: a proven harness is changed, tried again, and replaced where that gains.
#pragma once

#include <functional>

#include "write/model/client.h"
#include "write/stages/rollback.h"

namespace lorimer::refine {

/// Takes a course from its first stage to its end.
using Roll = std::function<harness::Result(const stages::Course&)>;

/// `course` is the one by which the rules reached `result`. The effort sets the number of tries; with a
/// `client` a model proposes some more.
void refine(const stages::Course& course, const Roll& roll, long effort, const model::Client* client,
            harness::Result& result);

}  // namespace lorimer::refine

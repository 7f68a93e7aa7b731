// Whether a harness hands the project all of a long document. A cut length passes every other check.
#pragma once

#include "prove/trial/record.h"

namespace lorimer::trial {

/// Throws a Rejection, but only on evidence of a cut: a project may well stop reading by itself.
void check_whole_document(const Record& record);

}  // namespace lorimer::trial

#pragma once

#include "measure/field/field.h"

namespace lorimer::field {

/// A row for each library, then the totals and the failures.
std::string markdown_table(const Field& field);

}  // namespace lorimer::field

// The comment that documents a declaration.
#pragma once

#include "base/text.h"

namespace lorimer::facts {

/// The plain text of the comment that touches the lines `first` to `last` (from 1): above them, else
/// beside or below them, else above the group of declarations that they stand in.
std::string doc_comment(const Strings& lines, int first, int last);

}  // namespace lorimer::facts

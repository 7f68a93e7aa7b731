// C as written, before the preprocessor, in pieces that add up to the text.
#pragma once

#include "base/text.h"

namespace lorimer::blind {

struct Piece {
  enum Kind { kName, kNumber, kLiteral, kComment, kSpace, kMark };

  Kind kind = kMark;
  std::string text;
  /// The preprocessor's directive that it stands in, such as "define"; "#" for that word itself.
  std::string directive;
};

std::vector<Piece> pieces_of(std::string_view code);

}  // namespace lorimer::blind

// What cannot be linked once some symbols are missing.
#pragma once

#include <set>

#include "base/files.h"
#include "base/text.h"

namespace lorimer::executor {

using Names = std::set<std::string>;

/// Code that is linked whole or not at all.
struct Piece {
  Strings defines;
  Strings needs;
};

std::vector<Piece> members_of(const Strings& archives);

/// Of an object file that has a section for each function.
std::vector<Piece> sections_of(const Path& object);

/// Adds all that is defined by those pieces that need one of the symbols.
Names with_dependants(Names missing, const std::vector<Piece>& pieces);

}  // namespace lorimer::executor

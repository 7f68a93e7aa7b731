// Whether a project is C or C++. A C API over C++ code counts as C.
#pragma once

#include "target/prepare/units.h"
#include "target/project/recipe.h"

namespace lorimer::prepare {

/// By the size of the sources among `files`, or of the headers where no library's sources are.
bool is_mostly_cxx(const Path& root, const std::vector<Path>& files);

/// Where the recipe leaves it open, takes the language and the standard of most of the units.
void assume_language(const std::vector<Unit>& units, project::Recipe& recipe);

/// Takes the assumption back if the recipe's headers compile as C too.
void prefer_c(const project::Layout& layout, project::Recipe& recipe);

/// What to try in turn, where no build tells.
inline const Strings kStandards = {"gnu++17", "gnu++20", "gnu++11"};

}  // namespace lorimer::prepare

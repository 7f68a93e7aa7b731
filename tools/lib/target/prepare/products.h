// Which of the things that a build made is the one to fuzz.
#pragma once

#include "target/prepare/installation.h"
#include "target/project/recipe.h"

namespace lorimer::prepare {

/// Paths are relative to a built tree.
struct Products {
  /// The files that the build must make.
  Strings wanted;
  /// Commands, already run, that turned some of those into archives.
  std::string archiving;
};

/// Fills in the recipe's `libraries` and `application`, and what they need to link. Throws BuildFailure
/// if the build made neither a library nor a program out of the project's C code.
Products choose_products(const project::Layout& layout, const Survey& survey,
                         const Installation& installation, project::Recipe& recipe);

}  // namespace lorimer::prepare

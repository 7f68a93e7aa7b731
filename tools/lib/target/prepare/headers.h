// Compiling a project's headers as a harness will.
#pragma once

#include "target/project/recipe.h"

namespace lorimer::prepare {

/// A project with only the fields that say how to include its headers.
project::Project header_settings(const project::Recipe& recipe);

struct HeaderTrial {
  /// The compiler's complaints. Empty if the headers compile together.
  std::string errors;
  /// The project's files that were read, relative to the tree.
  Strings files;
};

HeaderTrial try_headers(const project::Layout& layout, const project::Recipe& recipe);

/// Whether the headers define a function that the libraries define too, so that a caller would not link.
bool repeats_library(const project::Layout& layout, const project::Recipe& recipe);

}  // namespace lorimer::prepare

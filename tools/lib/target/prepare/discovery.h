// Working out a recipe from the sources alone.
#pragma once

#include "target/project/recipe.h"

namespace lorimer::prepare {

/// Builds both trees, and returns the recipe with all that it left open filled in.
project::Recipe discover(const project::Layout& layout, const std::string& name,
                         const project::Recipe& recipe);

}  // namespace lorimer::prepare

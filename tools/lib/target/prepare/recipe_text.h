#pragma once

#include "target/project/recipe.h"

namespace lorimer::prepare {

/// The recipe as YAML, with a comment on each key, for the user to correct and pass back.
std::string recipe_text(const project::Recipe& recipe);

}  // namespace lorimer::prepare

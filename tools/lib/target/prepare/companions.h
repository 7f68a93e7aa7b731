// The parts of another library with which a caller makes the objects that a C++ API takes.
#pragma once

#include "target/prepare/survey.h"
#include "target/project/recipe.h"

namespace lorimer::prepare {

/// Where the public headers need a folder of the system's, adds the headers that the project's clients
/// include from it, and their libraries.
void add_companions(const project::Layout& layout, const Survey& survey, project::Recipe& recipe);

}  // namespace lorimer::prepare

// The checks of stages 1 to 3. Each throws a trial::Rejection that names what is wrong.
#pragma once

#include "write/stages/draft.h"
#include "write/stages/workshop.h"

namespace lorimer::stages {

/// Every name and type exists in the project.
void check_documents(const Workshop& workshop, const Draft& draft);

/// Each unit compiles alone, and passes check_calls.
void check_units(const Workshop& workshop, const Draft& draft);

/// It compiles, and where there is a program, every handle is made before use and released once.
void check_prototype(const Workshop& workshop, const Draft& draft);

/// It passes check_safety, and has no second way in.
void check_calls(const Workshop& workshop, const Draft& draft, const std::string& code);

}  // namespace lorimer::stages

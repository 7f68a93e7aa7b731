// What a harness's C says about itself, whoever wrote it.
#pragma once

#include "write/plan/print.h"
#include "write/stages/draft.h"
#include "write/stages/workshop.h"

namespace lorimer::stages {

/// The names that stand before a parenthesis, in order, outside comments, literals and fields.
Strings called_names(std::string_view code);

/// Those of them that stand outside every brace: functions that the code declares or defines.
Strings defined_names(std::string_view code);

/// harness.json for a finished `source`, which holds `body` but for its layout.
harness::Description describe(const Workshop& workshop, const Draft& draft, const std::string& source,
                              const std::vector<plan::Line>& body, int trailer);

/// Whether nearly all of these seeds are printable, their trailers aside.
bool are_text(const std::vector<Path>& seeds, int trailer);

/// Room for the longest seed. Longer inputs cost time and seldom reach more.
int longest_input(const std::vector<Path>& seeds);

}  // namespace lorimer::stages

// What a harness's C says about itself, whoever wrote it.
#pragma once

#include "learn/program/print.h"
#include "write/stages/draft.h"
#include "write/stages/workshop.h"

namespace lorimer::stages {

/// The names that stand before a parenthesis, in order, outside comments, literals and fields.
Strings called_names(std::string_view code);

/// The project's functions that a piece of C calls. Of several methods with one name, a `likely` one is
/// taken.
std::vector<harness::Call> calls_in(const Workshop& workshop, std::string_view code,
                                    const Strings& likely = {});

/// Those of the names that stand outside every brace: functions that the code declares or defines.
Strings defined_names(std::string_view code);

/// harness.json for a finished `source`, which holds `body` but for its layout.
harness::Description describe(const Workshop& workshop, const Draft& draft, const std::string& source,
                              const std::vector<program::Line>& body, int trailer);

/// Whether nearly all of these seeds are printable, their trailers aside.
bool are_text(const std::vector<Path>& seeds, int trailer);

/// Room for the longest seed. Longer inputs cost time and seldom reach more.
int longest_input(const std::vector<Path>& seeds);

}  // namespace lorimer::stages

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
std::vector<harness::Call> calls_in(const facts::Facts& facts, std::string_view code,
                                    const Strings& likely = {});

/// Those of the names that stand outside every brace: functions that the code declares or defines.
Strings defined_names(std::string_view code);

/// harness.json for a finished `source`, which holds `body` but for its layout.
harness::Description describe(const Workshop& workshop, const Draft& draft, const std::string& source,
                              const std::vector<program::Line>& body, int trailer);

/// Completes the description of a source that came with no draft, whose calls are known. Its way in is the
/// unguarded call that reaches most.
void describe_whole(const project::Layout& layout, const contracts::Api& api, const std::string& source,
                    harness::Description& description);

/// The calls of code that the user changed. What was known of a function's calls holds if there are as many.
std::vector<harness::Call> calls_after_edit(const facts::Facts& facts, std::string_view code,
                                            const std::vector<harness::Call>& before);

/// Makes room for the longest seed, and calls the input text if nearly all are printable.
void fit_to_seeds(harness::Description& description, const std::vector<Path>& seeds);

}  // namespace lorimer::stages

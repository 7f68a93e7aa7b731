// What the project's own clients show about the order of calls.
#pragma once

#include "write/rules/lineup.h"

namespace lorimer::rules {

/// The lines of calls on the session that read its input through.
std::vector<std::vector<Drive>> find_lines(const Cast& cast, const std::string& session,
                                           const Snippets& candidates);

/// Removes the calls that would take input from elsewhere than the way in. Returns those of them that prepare
/// an object for input that is pushed.
Snippets settle_rival_readers(const Cast& cast, Snippets& candidates);

/// Those of the candidates that most clients call on such an object before the work on it starts.
Snippets called_first(const Cast& cast, const std::string& object, const Snippets& candidates,
                      const std::vector<std::vector<Drive>>& lines);

/// Whether its name says that it changes a setting.
bool is_setter(const flow::Label& label);

/// Whether each call hands out the next piece of something, until there is none.
bool reads_on(const stages::Document& document);

}  // namespace lorimer::rules

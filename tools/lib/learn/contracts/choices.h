// Hypotheses about settings: numbers, flags, names and global objects.
#pragma once

#include "learn/contracts/api.h"
#include "learn/contracts/contract.h"

namespace lorimer::contracts {

Hypothesis choice(Expression value, Source source, std::string evidence, bool sure = false);

/// A number or a public constant, as a client or the library spells it. Nothing for any other text.
Expression constant_in(const Api& api, const std::string& text);

/// The numbers that clients pass, the commonest first.
Expressions clients_numbers(const Api& api, const Place& place);

/// The widest first, down to one value.
Hypotheses numbers_for(const Api& api, const Place& place);

/// Whether anything tells which values of a field the library takes for a setting.
bool is_setting(const Api& api, const Place& place);

/// The strings that clients pass, or that the library compares it with.
Expressions literals_for(const Api& api, const Place& place);

/// The public variables that could be passed there.
Expressions globals_for(const Api& api, const Place& place);

}  // namespace lorimer::contracts

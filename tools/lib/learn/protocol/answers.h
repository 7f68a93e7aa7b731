// The ways in which a call may tell what it made of a document.
#pragma once

#include "learn/protocol/arguments.h"

namespace lorimer::protocol {

/// For an answer's block and its count: the string that a call of C++ fills.
inline const std::string kFilledString = "#string";

/// All that the call's standing hypotheses allow: blocks with each possible count, the likeliest first, and
/// then numbers.
std::vector<Answer> answers_of(const contracts::Api& api, const contracts::Contract& contract);

/// Adds the function's answers, as the focus names them, to what has been heard. `result` is a variable.
program::Statements hearing(const Setting& setting, const std::string& function, const Supply& supply,
                            const program::Expression& result);

}  // namespace lorimer::protocol

// The recipe's hints, as the strongest hypotheses. Each has an effect or is refused.
#pragma once

#include "learn/contracts/api.h"
#include "learn/contracts/contract.h"

namespace lorimer::contracts {

void apply_hints(const Api& api, Contracts& contracts);

/// Whether the hints make it a way in, and whether they rule that out.
bool is_hinted_entry(const project::Hints& hints, const std::string& function);
bool is_barred_entry(const project::Hints& hints, const std::string& function);

}  // namespace lorimer::contracts

// What a model or an agent is shown, so that it can write a whole harness from that alone.
#pragma once

#include "learn/contracts/api.h"
#include "ship/rescue/aims.h"
#include "write/model/chat.h"

namespace lorimer::rescue {

/// For each step of EFFORT.
inline constexpr long kTokensOfABrief = 24'000;

/// The evidence that bears most on the aim, within `tokens`, and then the task.
std::vector<model::Section> brief_for(const report::Work& work, const contracts::Api& api, const Aim& aim,
                                      long tokens);

/// The brief for the first aim, or for `function` if that is given, as a page for an agent.
std::string brief_for_agent(const project::Layout& layout, const std::string& function, long effort);

}  // namespace lorimer::rescue

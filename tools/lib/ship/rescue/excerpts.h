// The project's own text in pieces, each ranked by what it says about an aim.
#pragma once

#include "learn/contracts/api.h"
#include "ship/rescue/aims.h"
#include "write/model/chat.h"

namespace lorimer::rescue {

/// Of the public headers, the best clients, and the code behind the aim, in that order. No priority is above
/// 0. They hold nothing of the project's fuzzing folders.
std::vector<model::Section> excerpts_for(const report::Work& work, const contracts::Api& api, const Aim& aim);

}  // namespace lorimer::rescue

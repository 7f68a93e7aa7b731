// Protocols as the project's clients follow them.
#pragma once

#include "learn/contracts/api.h"
#include "learn/protocol/protocol.h"

namespace lorimer::protocol {

/// For each different way in which clients go about the way in: the makers that they use, and the calls
/// before and after it that change an object or make one. The commonest first.
std::vector<Protocol> clients_protocols(const contracts::Api& api, const contracts::Contracts& contracts,
                                        const std::string& isf);

}  // namespace lorimer::protocol

// What a rollback decided, carried out on a protocol and its contracts.
#pragma once

#include "learn/probe/breadth.h"
#include "write/stages/steering.h"

namespace lorimer::empirical {

void apply(const stages::Alternative& alternative, probe::Bench& bench, protocol::Protocol& protocol,
           probe::Omissions& omissions);

}  // namespace lorimer::empirical

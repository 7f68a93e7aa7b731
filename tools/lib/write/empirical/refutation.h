// What a rollback decided, carried out on a protocol and its contracts.
#pragma once

#include "learn/probe/breadth.h"
#include "write/stages/steering.h"

namespace lorimer::empirical {

void steer(const stages::Steering& steering, probe::Bench& bench, protocol::Protocol& protocol,
           probe::Omissions& omissions);

}  // namespace lorimer::empirical

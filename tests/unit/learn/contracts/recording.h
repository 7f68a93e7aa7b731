// Recorded values, written by hand.
#pragma once

#include "learn/traces/traces.h"

namespace lorimer::traces {

inline Value integer(long number) {
  return {.kind = Kind::kNumber, .number = number};
}
inline Value object(int identity) {
  return {.kind = Kind::kLibraryHeap, .identity = identity};
}
inline Value freed(int identity) {
  return {.kind = Kind::kLibraryHeap, .identity = identity, .released = true};
}
inline Value block(long extent) {
  return {.kind = Kind::kClientHeap, .identity = 99, .extent = extent};
}

/// One trace for each list of calls.
inline Traces recording(const std::vector<std::vector<Call>>& runs) {
  Traces all;
  for (const std::vector<Call>& calls : runs) all.traces.push_back({"client.c", calls});
  return all;
}

}  // namespace lorimer::traces

// Parents and children in the output of AFL++.
#pragma once

#include <functional>

#include "base/files.h"
#include "measure/mutation/target.h"

namespace lorimer::mutation {

/// Why a pair is worth learning from.
enum class Reason { kNewPath, kNewHitCounts, kCrash, kNoise };
LORIMER_NAMES(Reason, "new-path", "new-hit-counts", "crash", "noise")

/// Hashes of the content of an input's first ancestors, from its seed on. It ends with the input's own, if
/// that is near enough to the seed.
using Lineage = std::vector<size_t>;
inline constexpr size_t kMaxGenerations = 8;

struct Birth {
  Reason reason = Reason::kNewPath;
  std::string parent;
  std::string child;
  Lineage lineage;
};

/// The folders of single fuzzers, those that hold a queue, at any depth.
std::vector<Path> fuzzer_folders(const Path& folder);

/// From the nearest harness.json in or above a fuzzer's folder.
std::optional<Target> described_target(const Path& fuzzer);

/// Calls `visit` for each queue entry and crash whose parent is known.
void for_each_birth(const Path& fuzzer, const std::function<void(const Birth&)>& visit);

}  // namespace lorimer::mutation

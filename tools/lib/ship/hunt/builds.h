// The ways of looking at a run, and the targets that are built for each.
#pragma once

#include <array>

#include "ship/ossfuzz/directory.h"

namespace lorimer::hunt {

/// A sanitizer, or AddressSanitizer with allocations that fail.
enum class Lens { kAddress, kUndefined, kMemory, kAllocation };
LORIMER_NAMES(Lens, "address", "undefined", "memory", "allocation")

/// Triage's probe sees only what the first shows.
inline constexpr std::array kFurtherLenses = {Lens::kUndefined, Lens::kMemory, Lens::kAllocation};

/// The targets of an OSS-Fuzz directory on the present sources. They are kept in build/<name>/, and built
/// again only when something has changed.
std::vector<ossfuzz::Target> built_targets(const project::Layout& layout, const std::string& name,
                                           ossfuzz::BuildRequest request);

/// The same under a lens. Their folder's name starts with `purpose`.
std::vector<ossfuzz::Target> targets_under(const project::Layout& layout, Lens lens, const Path& directory,
                                           const std::string& purpose = "fuzz");

std::string with_failing_allocations(const std::string& harness);

/// Where such a build had the project's sources.
Path sources_of(const ossfuzz::Target& target, const std::string& project);

}  // namespace lorimer::hunt

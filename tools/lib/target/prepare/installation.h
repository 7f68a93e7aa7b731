// What a project installs is the best evidence of what it offers to others.
#pragma once

#include <map>

#include "target/prepare/build_plans.h"
#include "target/project/layout.h"

namespace lorimer::prepare {

struct Installation {
  /// Each header in the address tree, with its installed path below include/.
  std::map<Path, Path> headers;
  /// By library_name().
  Strings libraries;
  Strings programs;
};

/// "libz" for lib/libz.a and libz.so.1.2.
std::string library_name(const Path& file);

/// Installs the address tree into a scratch folder. Empty if the plan cannot, or not safely.
Installation try_installing(const project::Layout& layout, const BuildPlan& plan,
                            const std::string& settings);

}  // namespace lorimer::prepare

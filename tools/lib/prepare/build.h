// Running a recipe's commands in both copies of the sources, through the compiler wrapper.
#pragma once

#include "base/text.h"
#include "project/layout.h"

namespace lorimer::prepare {

/// Stands before a call's id in each object that the call made.
inline constexpr std::string_view kCallMark = "lorimer-call-";

/// A build that ended badly. The message shows the command, the end of the log and what seems to be missing.
class BuildFailure : public Error {
 public:
  using Error::Error;
};

/// Replaces both trees by fresh copies of the sources.
void reset_trees(const project::Layout& layout);

/// Runs the commands in both trees, side by side.
void build_trees(const project::Layout& layout, const std::string& commands);

/// Where the wrapper wrote down the compiler calls of the address tree.
Path calls_folder(const project::Layout& layout);

}  // namespace lorimer::prepare

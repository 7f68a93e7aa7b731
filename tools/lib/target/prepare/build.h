// Running a recipe's commands in both copies of the sources, through the compiler wrapper.
#pragma once

#include "base/process.h"
#include "target/project/layout.h"

namespace lorimer::prepare {

/// Stands before a call's id in each object that the call made.
inline constexpr std::string_view kCallMark = "lorimer-call-";

/// A build that ended badly or made nothing of use. Another way to build may yet work.
class BuildFailure : public Error {
 public:
  using Error::Error;
};

/// Replaces both trees by fresh copies of the sources.
void reset_trees(const project::Layout& layout);

/// Runs the commands in both trees, side by side. A failure shows the command, the end of the log and
/// what seems to be missing.
void build_trees(const project::Layout& layout, const std::string& commands);

/// What the builds have printed since the trees were reset.
std::string build_log(const project::Layout& layout);

/// The commands as they run in one tree, with the wrapper active.
Command build_command(const project::Layout& layout, project::Variant variant, const std::string& commands);

/// The wrapper's scratch folder for one tree.
Path work_folder(const project::Layout& layout, project::Variant variant);

/// Where the wrapper wrote down the compiler calls of the address tree.
Path calls_folder(const project::Layout& layout);

/// Both trees from clean sources, with these commands and no others.
void build_afresh(const project::Layout& layout, const std::string& commands);
bool was_built_afresh(const project::Layout& layout, const std::string& commands);

}  // namespace lorimer::prepare

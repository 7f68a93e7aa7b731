// Commands for messages, spelt as this user would type them. The front Makefile tells how it was called.
#pragma once

#include <string>
#include <string_view>

namespace lorimer {

/// "lorimer fuzz", or "make fuzz PROJECT=lz4 WORKDIR=out".
std::string typed_goal(std::string_view goal, std::string_view project);

/// The `pipeline` that the user gave, with one "NAME=value" added or changed.
std::string typed_pipeline(std::string_view project, std::string_view setting);

/// What explains the command that the user gave: a goal's help, or else that of `program`.
std::string typed_help(std::string_view program);

}  // namespace lorimer

// Ways to build a project that came with no recipe.
#pragma once

#include "target/prepare/survey.h"

namespace lorimer::prepare {

/// Commands for bash. Each field starts in the top folder of the sources.
struct BuildPlan {
  /// For messages: "CMake".
  std::string system;
  Strings packages;
  std::string configure;
  /// Goes on past errors, since tests and manuals often need more than the library does.
  std::string make;
  /// Makes the libraries alone, where that saves much time. Empty if it cannot be done.
  std::string make_libraries;
  /// Into $DESTDIR. Empty if the system has no such step.
  std::string install;
  /// Whether `install` can be trusted to write nowhere else.
  bool honours_destdir = false;
  /// When set, `make` is a run of Ninja in this folder, and can be told to make only certain files.
  std::string ninja_folder;
  /// What the plan itself settles. Empty to have them worked out.
  std::vector<Path> headers;
  Strings defines;
};

/// The plans that use the project's own build systems, best first. They switch off the optional parts that
/// need what `failures`, the logs of earlier tries, say is absent.
std::vector<BuildPlan> build_system_plans(const Survey& survey, std::string_view failures = "");

/// The plans that compile the C files, or the one header, directly.
std::vector<BuildPlan> bare_plans(const Survey& survey);

/// The one of them that makes a program. The survey must have one.
BuildPlan program_plan(const Survey& survey);

}  // namespace lorimer::prepare

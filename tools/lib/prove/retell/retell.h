// A failing run of a harness as a short program: its calls in a straight line, with the input built in.
#pragma once

#include <functional>

#include "base/files.h"
#include "prove/retell/transcript.h"

namespace lorimer::retell {

struct Scene {
  /// One whole file.
  std::string harness;
  bool in_cxx = false;
  Input input;
  /// The sanitizer's name for the fault, and the project's function in which it lies, if that is known.
  std::string kind;
  std::string function;
  /// What stands first in each program.
  std::string heading;
  /// Builds a program, and runs it in `folder`. Returns the report with its symbols, or nothing if the
  /// program does not build or does not fail.
  std::function<std::string(const std::string&)> report_on;
  Path folder;
};

struct Retelling {
  /// Seen to fail as the harness did. Empty if the calls do not in a straight line, or are too many.
  std::string program;
  /// The run's string literals, without their quotes.
  Strings words;
};

Retelling retell(const Scene& scene);

/// Both are of a sanitizer's report.
bool is_of_kind(const std::string& report, const std::string& kind);
bool has_frame(const std::string& report, const std::string& function);

}  // namespace lorimer::retell

// Source coverage by llvm-cov, as sets: the union over several harnesses is a set union.
#pragma once

#include <map>
#include <set>

#include "base/files.h"
#include "base/record.h"
#include "base/text.h"

namespace lorimer::coverage {

/// One kind of item (branch outcomes, functions or lines), each under a key that is the same in every
/// binary built from the same sources.
struct Items {
  std::set<std::string> reached;
  int total = 0;
  LORIMER_FIELDS(reached, total)
};

struct Coverage {
  Items branches;
  /// Keyed by name; a static function's key is "file.c:name".
  Items functions;
  Items lines;
  LORIMER_FIELDS(branches, functions, lines)

  void add(const Coverage& other);
};

/// The compiler flags of a coverage build whose counts survive a crash.
Strings instrumentation_flags();

struct Replay {
  /// A libFuzzer executable built with instrumentation_flags().
  Path target;
  std::vector<Path> inputs;
  /// Only files below this folder count.
  Path source_root;
  /// A file that does not count, but whose executed lines are wanted.
  Path harness_source;
};

struct Measured {
  Coverage project;
  std::set<int> harness_lines;
};

/// Runs the inputs in the sandbox, going on past those that crash or hang.
Measured measure(const Replay& replay);

}  // namespace lorimer::coverage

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

/// What there is to reach in one function.
struct Function {
  /// Relative to the source root.
  std::string file;
  /// Those that hold code.
  std::set<int> lines;
  /// The keys of its branch outcomes.
  std::set<std::string> branches;
  LORIMER_FIELDS(file, lines, branches)

  int first_line() const { return lines.empty() ? 0 : *lines.begin(); }
};

/// By the keys of Coverage::functions.
using Inventory = std::map<std::string, Function>;

void add(Inventory& inventory, const Inventory& more);

/// Of an inventory.json.
Inventory load_inventory(const Path& file);
void save_inventory(const Path& file, const Inventory& inventory);

/// A function's key without the file that a static one has in front.
inline std::string bare_name(const std::string& key) {
  return has_text(key, "::") ? key : key.substr(key.rfind(':') + 1);
}

/// A line's key in Coverage::lines.
std::string line_key(std::string_view file, int line);

/// Sets the three totals to the inventory's.
void count_totals(Coverage& coverage, const Inventory& inventory);

/// A function's place and size, for lists that people read.
struct Extent {
  std::string function;
  std::string file;
  int line = 0;
  int lines = 0;
  int branches = 0;
  LORIMER_FIELDS(function, file, line, lines, branches)
};

/// The functions that are not among `reached`, those with most branches first.
std::vector<Extent> unreached(const Inventory& inventory, const std::set<std::string>& reached);

/// The compiler flags of a coverage build whose counts survive a crash.
Strings instrumentation_flags();

struct Replay {
  /// A libFuzzer executable built with instrumentation_flags(). The totals count what it holds, so they
  /// are the same for every harness whose libraries are linked with --whole-archive.
  Path target;
  std::vector<Path> inputs;
  /// Only files below this folder count, and never one that defines LLVMFuzzerTestOneInput.
  Path source_root;
};

struct Measured {
  Coverage project;

  Inventory inventory;
};

/// Runs the inputs in the sandbox, going on past those that crash or hang.
Measured measure(const Replay& replay);

}  // namespace lorimer::coverage

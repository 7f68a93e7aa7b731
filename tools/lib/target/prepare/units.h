// From the compiler calls that the wrapper wrote down to the files that the libraries are made of.
#pragma once

#include "base/text.h"
#include "target/project/layout.h"

namespace lorimer::prepare {

struct CompilerCall {
  std::string id;
  Path folder;
  /// Without the compiler's name.
  Strings arguments;

  /// What follows -o, as an absolute path. Empty if nothing does.
  Path output() const;
  bool links() const;
  /// The C and C++ files that it compiles, as absolute paths.
  std::vector<Path> sources() const;
};

/// In the order in which they were made, without configure's probes.
std::vector<CompilerCall> compiler_calls(const project::Layout& layout);

/// An entry of compile_commands.json.
struct Unit {
  std::string directory;
  std::string file;
  Strings arguments;
  LORIMER_FIELDS(directory, file, arguments)
};

std::vector<Unit> load_units(const project::Layout& layout);

/// The C and C++ files whose objects are in these archives of the address tree, each once.
std::vector<Unit> units_in(const project::Layout& layout, const std::vector<CompilerCall>& calls,
                           const Strings& libraries);

/// Throws if a library is missing from a tree, or holds C code that is not instrumented.
void check_instrumented(const project::Layout& layout, const Strings& libraries);

}  // namespace lorimer::prepare

// A first look at sources that came with no recipe.
#pragma once

#include <map>

#include "base/files.h"
#include "base/text.h"

namespace lorimer::prepare {

/// Paths are relative to `root`.
struct Survey {
  std::string project;
  Path root;
  /// All but packaging and fuzzing material, sorted, and by their last names.
  std::vector<Path> files;
  std::multimap<std::string, Path> by_name;
  /// The project's own code: no tests, examples, bundled code or ports to other systems.
  std::vector<Path> headers;
  std::vector<Path> sources;
  /// Own C files with a main(), which are not among `sources`.
  std::vector<Path> mains;
  /// The examples that have one.
  std::vector<Path> examples;
  /// Most of its own code is C++. Otherwise none of that is among the files above, but in `cxx_parts`.
  bool is_cxx = false;
  std::vector<Path> cxx_parts;

  bool has(const Path& file) const { return std::ranges::binary_search(files, file.lexically_normal()); }
  /// Empty if there is no such file.
  std::string text(const Path& file) const { return has(file) ? read_file(root / file) : ""; }
  uintmax_t bytes(const std::vector<Path>& some) const;
  /// Whether one file with a main() outweighs all the rest, which then is no library but its helpers.
  bool is_mostly_main() const;
  bool has_program() const { return !mains.empty() || !examples.empty(); }
};

/// Throws if there is no code to be fuzzed.
Survey survey_sources(const std::string& project, const Path& root);

}  // namespace lorimer::prepare

// A maker: a small C program, written by a model, that generates documents of one format and mutates them
// without breaking their structure. It runs only in the sandbox, and may make no system call.
#pragma once

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

namespace lorimer::maker {

struct Output {
  /// None is empty.
  Strings documents;
  /// Why the rest is missing, in words for the maker's author. Empty if nothing is.
  std::string problem;
  double cpu_seconds = 0;
};

/// Several threads may use one.
class Maker {
 public:
  /// Throws an Error, in the compiler's words, if it does not build.
  explicit Maker(const std::string& code);

  /// Generates `fresh` documents, and `mutants` of the parents in turn. The seed decides them all.
  Output make(size_t fresh, size_t mutants, const Strings& parents, unsigned seed) const;

 private:
  Scratch folder_;
};

/// Where a harness's folder keeps its maker.
inline Path source_in(const Path& harness_folder) {
  return harness_folder / "maker.c";
}

}  // namespace lorimer::maker

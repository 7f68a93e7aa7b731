// Finds the ways in by trying them: a function is one if what a document holds changes what it runs.
#pragma once

#include "learn/probe/bench.h"
#include "learn/probe/knowledge.h"

namespace lorimer::probe {

/// The documents that clients gave to the function, and then the `pool`.
class Library {
 public:
  Library(const project::Layout& layout, Strings pool);

  std::vector<std::string_view> documents_for(const facts::Function& function) const;
  /// They come first from now on.
  void add_written(const Strings& documents) { append(written_, documents); }

 private:
  Strings pool_;
  Strings written_;
  std::map<std::string, Strings> given_;
};

/// Also fills Layout::written() with what the library wrote on the way.
Knowledge probe_project(const project::Layout& layout, const contracts::Api& api, Library library, int jobs);

}  // namespace lorimer::probe

// The call graph of C++ code. Its keys are plain names, as coverage has them.
#pragma once

#include "learn/facts/cxx/reader.h"

namespace lorimer::facts::cxx {

/// What stands among a node's calls for a `throw`.
inline const std::string kThrow = "throw";

/// What little is read of a body, beyond its calls.
struct Summary {
  std::string file;
  bool allocates = false;
  /// The positions of the parameters that it deletes.
  std::set<size_t> deleted;
};

class Bodies {
 public:
  Bodies(Reader& reader, Originals& originals) : reader_(reader), originals_(originals) {}

  /// The definitions in the project's files that no earlier unit had.
  void read(const ClangUnit& unit);
  /// Adds the nodes. A virtual call, or one in a template, may lead to any function of its name.
  void add_to(std::map<std::string, Code>& code) const;

  std::map<std::string, Summary> summaries;

 private:
  void read_definition(CXCursor definition);
  void read_part(CXCursor part, const std::string& key, CXCursor definition);

  Reader& reader_;
  Originals& originals_;
  std::map<std::string, Code> code_;
  /// For each node, the bare names of what it calls virtually, and of what a template's text calls.
  std::map<std::string, std::set<std::string>> virtual_calls_;
  std::map<std::string, std::set<std::string>> spelt_calls_;
  std::set<std::string> seen_;
};

}  // namespace lorimer::facts::cxx

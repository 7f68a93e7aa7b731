// The facts of a library of one header, one source file and one client, given as text.
#pragma once

#include <gmock/gmock.h>

#include "learn/facts/extract.h"
#include "target/project/project.h"

namespace lorimer::facts {

inline Facts facts_of(const std::string& header, const std::string& source = "",
                      const std::string& client = "") {
  const Scratch folder;
  const project::Layout layout(folder.path());
  const Path tree = layout.tree(project::Variant::kAddress);
  write_file(tree / "api.h", header + "\n");
  write_file(tree / "library.c", source + "\n");
  write_file(layout.source() / "client.c", client);
  write_file(layout.project(),
             R"({"format": 1, "name": "api", "headers": ["api.h"], "public_files": ["api.h"],
                                   "include_dirs": ["."], "client_sources": ["client.c"]})");
  write_file(
      layout.compile_commands(),
      fmt::format(R"([{{"directory": "{}", "arguments": ["clang", "-c", "library.c"]}}])", tree.string()));
  return extract(layout);
}

/// Throws if there is none.
inline Function function_named(const Facts& facts, const std::string& name) {
  const Function* const function = facts.find(name);
  if (function == nullptr) throw Error("no function {}", name);
  return *function;
}

}  // namespace lorimer::facts

// A harness as its definitions, and a function's body as a tree of statements.
#pragma once

#include <set>

#include "prove/retell/tokens.h"

namespace lorimer::retell {

struct Statement {
  /// "{" for a block, "case" for any label, and empty for a simple statement. An `else` or a `catch` is a
  /// statement of its own.
  std::string keyword;
  /// What stands in the keyword's brackets. A simple statement lacks its semicolon.
  Tokens tokens;
  std::vector<Statement> body;
};
using Statements = std::vector<Statement>;

/// Anything at the top of the file.
struct Definition {
  std::string text;
  Tokens tokens;
  Strings names;

  bool is_directive() const { return tokens[0].text.starts_with('#'); }
  bool is_function() const;
  /// These three are of a function. A loop over a range comes as one over its iterators.
  Run head() const;
  std::vector<Run> parameters() const;
  Statements body() const;
};

class Outline {
 public:
  explicit Outline(std::string_view source);

  const std::vector<Definition>& definitions() const { return definitions_; }
  /// A function's definition, not its prototype. Null if the harness has no such name.
  const Definition* find(const std::string& name) const;
  /// The harness's names among these, and all that their definitions need.
  std::set<std::string> needed_by(Strings names) const;

 private:
  std::vector<Definition> definitions_;
};

}  // namespace lorimer::retell

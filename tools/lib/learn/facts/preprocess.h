// Source as the compiler sees it, without the system's headers, and the way back to the text as written.
#pragma once

#include "base/process.h"
#include "learn/facts/facts.h"

namespace lorimer::facts {

struct Place {
  /// Relative to the built tree.
  const std::string* file = nullptr;
  int line = 0;
};

/// The files as written, each read once.
class Originals {
 public:
  explicit Originals(Path tree) : tree_(std::move(tree)) {}

  const Path& tree() const { return tree_; }
  /// One lasting copy of a file's name.
  const std::string* intern(const std::string& file);
  const Strings& lines(const std::string& file);
  std::string_view line(Place place);

 private:
  Path tree_;
  std::map<std::string, std::optional<Strings>> files_;
};

struct Preprocessed {
  /// Attributes are blanked out: they may stand where the grammar does not expect them.
  std::string text;
  /// For each row of the text.
  std::vector<Place> places;
  std::vector<std::pair<Macro, Place>> macros;
};

/// Runs `compiler`, a command that would compile one file, as a preprocessor.
Preprocessed preprocess(Command compiler, Originals& originals);

}  // namespace lorimer::facts

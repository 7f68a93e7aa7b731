// What every executable shares: its command line, --help, --version, and how errors end it.
#pragma once

#include <functional>
#include <map>

#include "base/files.h"
#include "base/text.h"

namespace lorimer {

struct Option {
  enum Kind { kValue, kRequired, kSwitch, kRepeated };

  /// The long name, then optionally a comma and a letter: "output,o".
  std::string name;
  std::string help;
  Kind kind = kValue;
  std::string fallback;
};

inline const Option kOutputOption = {"output,o", "write here instead of to standard output"};

/// The values of one call, by an option's long name or an operand's name.
class Arguments {
 public:
  explicit Arguments(std::map<std::string, Strings> values) : values_(std::move(values)) {}

  bool has(const std::string& name) const { return !all(name).empty(); }
  const Strings& all(const std::string& name) const { return values_.at(name); }
  /// Empty if not given.
  std::string text(const std::string& name) const { return has(name) ? all(name).back() : ""; }
  Path path(const std::string& name) const { return text(name); }
  /// A whole number that is not negative.
  long number(const std::string& name) const;

 private:
  std::map<std::string, Strings> values_;
};

struct Tool {
  std::string name;
  std::string summary;
  /// Positional arguments, all required; a last one that ends in "..." takes any number, and is
  /// looked up without the dots.
  Strings operands;
  std::vector<Option> options;

  /// Parses the command line, calls `job`, and returns the exit status: 1 for an error, 2 for a wrong call.
  int run(int argc, char** argv, const std::function<void(const Arguments&)>& job) const;
};

}  // namespace lorimer

// A copy of the sources in which clients run, one at a time, and which is put right after each.
#pragma once

#include "learn/traces/log.h"
#include "target/project/project.h"

namespace lorimer::traces {

struct Input {
  std::string extension;
  std::string bytes;

  std::string name() const { return "input" + extension; }
};

struct Invocation {
  /// Relative to the top of the sources.
  Path folder;
  Strings arguments;
  /// Lies in the folder under its name, and is on standard input unless an argument names it.
  Input input;
};

struct Run {
  Log log;
  int status = 0;
  /// The files that it made, or what it printed of its input.
  std::vector<Input> outputs;

  bool hung() const;
  bool was_stopped() const;
  bool failed() const { return status != 0 && !was_stopped(); }
};

class Playground {
 public:
  Playground(const project::Layout& layout, const project::Project& project, const facts::Facts& facts,
             const Path& folder);

  Run run(const Path& program, const Invocation& invocation);

  /// An estimate of the milliseconds spent so far, the same on any machine.
  long cost() const { return cost_; }

 private:
  /// Returns the files that were new or changed.
  std::map<Path, std::string> tidy();

  project::Layout layout_;
  const facts::Facts& facts_;
  Path writable_;
  Path top_;
  Path spares_;
  /// When each file was copied, by its relative path.
  std::map<Path, fs::file_time_type> files_;
  std::set<Path> folders_;
  long cost_ = 0;
};

}  // namespace lorimer::traces

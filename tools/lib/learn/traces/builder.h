// Builds a client against the address tree, with the wrappers and the recorder.
#pragma once

#include <future>
#include <mutex>

#include "learn/traces/wrappers.h"
#include "target/prepare/units.h"

namespace lorimer::traces {

struct Built {
  Path program;
  /// Why there is no program.
  std::string problem;
  /// It includes the library's sources, so the library's own calls look like a callback's.
  bool holds_library = false;
};

class Builder {
 public:
  Builder(const project::Layout& layout, const project::Project& project, const facts::Facts& facts,
          Path folder);

  /// `source` has a main(), and is relative to source/. Several threads may call this at once.
  Built build(const std::string& source);

  /// The nearest other file that defines a name which the library does not. Empty if there is none.
  std::string definer_of(const std::string& name, const std::string& source) const;

  /// An estimate of the milliseconds spent so far, the same on any machine.
  long cost() const { return cost_; }

 private:
  struct Object {
    Path file;
    std::string problem;
    std::set<std::string> defined;
    Strings needed;
  };

  const Object& object_of(const std::string& source);
  Object compile(const std::string& source);
  Strings flags_for(const Path& file) const;
  std::string remedy_for(const std::string& error, const std::string& source) const;
  Strings libraries_for(const std::string& warnings) const;
  Built link(const std::string& source, const Strings& objects);

  project::Layout layout_;
  Path tree_;
  const project::Project& project_;
  const facts::Facts& facts_;
  Path folder_;
  std::vector<prepare::CompilerCall> calls_;
  Strings headers_;
  /// The -l options of the build's programs.
  std::set<std::string> libraries_;
  std::map<std::string, Strings> definers_;
  std::shared_future<Wrappers> wrappers_;
  std::mutex mutex_;
  std::map<std::string, std::shared_future<Object>> objects_;
  std::atomic<long> cost_ = 0;
};

}  // namespace lorimer::traces

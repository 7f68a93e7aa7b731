// All the evidence about a project's API, with the indexes that hypotheses are drawn from.
#pragma once

#include <deque>
#include <functional>
#include <unordered_map>

#include "learn/contracts/reach.h"
#include "learn/contracts/usage.h"
#include "target/project/project.h"

namespace lorimer::contracts {

/// A parameter or a field, with what clients put there.
struct Place : facts::Parameter {
  /// The function that it belongs to, or that is given its structure.
  std::string owner;
  facts::Shape shape;
  /// One for each recorded call, so siblings' values stand in step.
  std::vector<traces::Value> traced;
  /// As the clients' sources spell it.
  Strings written;

  /// Whether every recorded call, or else every call site, passes NULL; and whether any does.
  bool is_always_null() const;
  bool is_ever_null() const;
  /// Whether a call site passes the address of a plain variable, which is an array of one.
  bool is_ever_one_variable() const;
};
using Places = std::vector<Place>;

/// Whether these fields are one pointer, and numbers that describe what it leads to.
bool is_packet(const Places& fields);

class Api {
 public:
  /// Of a work directory. Without traces.json only the clients' sources speak.
  explicit Api(const project::Layout& layout);
  Api(facts::Facts known, const traces::Traces& traces, project::Project about, Path documents = {});
  Api(const Api&) = delete;
  Api& operator=(const Api&) = delete;

  /// The public functions, then the accessors.
  const std::vector<const facts::Function*>& functions() const { return functions_; }
  /// Null for any other name.
  const facts::Function* find(const std::string& name) const;
  const facts::Function& function(const std::string& name) const { return *by_name_.at(name).first; }
  /// Branches in the code that it can reach.
  int reach(const std::string& name) const { return by_name_.at(name).second; }

  facts::Shape shape(const facts::Type& type) const { return facts.types.shape_of(type); }
  bool is_memory(const facts::Type& type) const { return shape(type).is(facts::Shape::kVoid, 1); }
  /// The kind of object that a value of this type is or leads to. Empty for any other type.
  std::string kind_of(const facts::Type& type) const;
  bool has_fields(const std::string& kind) const { return facts.types.structures.contains(kind); }

  Places parameters_of(const facts::Function& function) const;
  /// Those of nested structures too, as "outer.inner".
  Places fields_of(const Place& structure) const;

  const facts::Facts facts;
  const project::Project project;
  const CallGraph graph;
  const Usage usage;
  /// The folder with the documents that the traces name.
  const Path recorded;

 private:
  void add_accessors(const std::string& kind, const facts::Type& pointer);

  std::deque<facts::Function> accessors_;
  std::vector<const facts::Function*> functions_;
  std::unordered_map<std::string, std::pair<const facts::Function*, int>> by_name_;
};

/// A public field counts as two functions, named "Type.field" and "Type.field=": one gets the object that
/// it points to, and one sets it as clients do.
inline bool is_accessor(const std::string& function) {
  return has_text(function, ".");
}

/// Whether it is C++'s loop over a container, which yields nothing outside a loop.
inline bool is_walk(const facts::Function& function) {
  return function.native && function.native->way == facts::Way::kItem;
}

/// The kind of what `setjmp` takes.
inline const std::string kJumpBuffer = "struct __jmp_buf_tag";

/// Whether nothing shows that the function changes or releases an object that it is given.
bool only_reads(const Api& api, const facts::Function& function);

/// Whether it takes objects and is declared to leave them as they are. Only C++ says so reliably.
bool is_query(const Api& api, const facts::Function& function);

}  // namespace lorimer::contracts

// labels.json: each public function's roles, its standing hypotheses in brief, and the evidence.
#pragma once

#include <map>

#include "base/files.h"
#include "base/record.h"
#include "base/text.h"

namespace lorimer::graph {

/// Takes outside input; processes an object; creates or releases one.
enum class Role { kIsf, kPrf, kHpf };
LORIMER_NAMES(Role, "ISF", "PRF", "HPF")

/// A parameter, or the result.
struct Slot {
  std::string name;
  /// What it is for: "bytes", "text", "path", "length", "object", "object-out", "setting" and so on.
  std::string part;
  /// The buffer that a length is about.
  std::string partner;
  /// The type of an object: a node of the flow graph.
  std::string object;
  std::string ownership;
  std::string releaser;
  /// It carries the document, and no client was seen to give it one, so a model may be asked.
  bool open = false;
  LORIMER_SPARSE_FIELDS(name, part, partner, object, ownership, releaser, open)
};

enum class Answer { kNone, kInput, kOther };
LORIMER_NAMES(Answer, "none", "input", "other")

/// Whether a parameter takes input, as a model answered each wording of the question.
struct Vote {
  std::string parameter;
  std::map<std::string, Answer> answers;
  LORIMER_FIELDS(parameter, answers)

  Answer majority() const;
};

struct Label {
  std::string name;
  std::vector<Role> roles;
  Strings evidence;
  /// Why no harness may call it; empty if one may.
  std::string rejected;
  /// What first stood in the way of calling it, and what was tried against that.
  std::string obstacle;
  Strings tried;
  bool releases = false;
  std::vector<Slot> parameters;
  Slot result;
  /// Branches in the code that it can reach.
  int reach = 0;
  std::vector<Vote> votes;
  LORIMER_FIELDS(name, roles, evidence, rejected, obstacle, tried, releases, parameters, result, reach, votes)

  bool is(Role role) const { return contains(roles, role); }
  /// Null if no parameter has that part.
  const Slot* first(std::string_view part) const;
  /// The objects that it is given, and those that it hands back.
  std::vector<const Slot*> inputs() const;
  std::vector<const Slot*> products() const;
};

struct Labels {
  std::vector<Label> functions;
  LORIMER_FIELDS(functions)

  const Label* find(std::string_view name) const;
};

Labels load_labels(const Path& file);
void save_labels(const Path& file, const Labels& labels);

}  // namespace lorimer::graph

// The typed call plan: a harness as data. Each step says what it does to which handle, so that a plan can
// be checked, cut and merged before any C is printed.
#pragma once

#include "base/record.h"
#include "base/text.h"

namespace lorimer::plan {

enum class Kind {
  /// A statement.
  kLine,
  /// `code` is the condition.
  kIf,
  /// `code` is the loop's header.
  kLoop,
  /// A scope of its own.
  kBlock,
  /// The input picks one of the blocks in `body`; by default the first.
  kChoice,
  /// A named place that a merge fills. `body` stands there until it does.
  kHole,
};
LORIMER_NAMES(Kind, "line", "if", "loop", "block", "choice", "hole")

/// What a step does to handles, by their variables. Those that a kIf makes, borrows or takes change hands
/// only where its condition holds.
struct Effects {
  Strings uses;
  /// The harness must release these.
  Strings makes;
  Strings borrows;
  /// Released, or given away.
  Strings takes;
  LORIMER_SPARSE_FIELDS(uses, makes, borrows, takes)
};

struct Step {
  Kind kind = Kind::kLine;
  std::string code;
  std::vector<Step> body;
  std::vector<Step> otherwise;
  Effects effects;
  /// The call inside `code`, which must still be made when nothing depends on its result.
  std::string call;
  /// The function that this step exists to call, if the harness is whole without it.
  std::string optional;
  /// `body` runs only when the way in accepted the input.
  bool accepts = false;
  LORIMER_SPARSE_FIELDS(kind, code, body, otherwise, effects, call, optional, accepts)
};

using Steps = std::vector<Step>;

/// A static function of the harness.
struct Routine {
  std::string name;
  /// Its declaration, without `static`.
  std::string head;
  std::string comment;
  /// The parameters that are handles.
  Strings borrows;
  Steps body;
  LORIMER_SPARSE_FIELDS(name, head, comment, borrows, body)
};

/// A variable of the file. Only those that are used are printed.
struct Static {
  std::string name;
  std::string declaration;
  LORIMER_FIELDS(name, declaration)
};

struct Plan {
  std::vector<Static> statics;
  /// The first is where it starts.
  std::vector<Routine> routines;
  LORIMER_FIELDS(statics, routines)
};

Step line(std::string code, Effects effects = {});
Step when(std::string condition, Steps body, Steps otherwise = {});
Step loop(std::string header, Steps body);
Step block(Steps body);
Step hole(std::string name, Steps body = {});

/// Puts `steps` in the place of each hole of that name.
void fill(Steps& within, const std::string& name, const Steps& steps);

/// Removes the optional steps that call the function, and says whether there were any.
bool prune(Plan& plan, const std::string& function);

/// The plan without holes, steps that do nothing, and routines and statics that nothing mentions.
Plan tidied(Plan plan);

/// The variable that a kLine declares. Empty if none.
std::string declared_by(const Step& step);

/// Every identifier in the steps' code.
Strings names_in(const Steps& steps);

}  // namespace lorimer::plan

#include "write/plan/print.h"

#include <map>
#include <set>

#include "learn/facts/facts.h"

namespace lorimer::plan {
namespace {

bool only_leaves(const Step& step) {
  return step.otherwise.size() == 1 && step.otherwise[0].code == "break;";
}

/// The variables that the steps leave in their scope, if no step there gets braces of its own.
Strings declared_in(const Steps& steps) {
  Strings names;
  for (const Step& step : steps) {
    if (const std::string name = declared_by(step); !name.empty()) names.push_back(name);
    const bool open = step.kind == Kind::kBlock || (step.kind == Kind::kChoice && step.body.size() == 1) ||
                      only_leaves(step);
    if (open) append(names, declared_in(step.body));
  }
  return names;
}

/// Whether the variables of a step's body would mean something to its neighbours.
bool needs_braces(const Step& step, const Steps& list) {
  const Strings own = declared_in(step.body);
  return std::ranges::any_of(list, [&](const Step& other) {
    const Strings theirs = &other == &step ? Strings() : names_in({other});
    return std::ranges::find_first_of(theirs, own) != theirs.end();
  });
}

/// Whether both branches end in the same statement, which could as well follow them.
bool ends_alike(const Step& step) {
  // A trial knows that the input was accepted by the calls in that branch, so each must stay.
  if (step.accepts || step.body.empty() || step.otherwise.empty() || only_leaves(step)) return false;
  const Step& last = step.body.back();
  Strings local = declared_in(step.body);
  append(local, declared_in(step.otherwise));
  const Strings names = names_in({last});
  return last.kind == Kind::kLine && last.code == step.otherwise.back().code &&
         std::ranges::find_first_of(names, local) == names.end();
}

/// The text outside parentheses, with a blank for each letter inside them.
std::string outermost(std::string text) {
  int depth = 0;
  for (char& letter : text) {
    depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
    if (depth > 0 || letter == ')') letter = '_';
  }
  return text;
}

class Printer {
 public:
  explicit Printer(const Plan& plan) : plan_(plan) {}

  std::vector<Line> run() {
    find_early(plan_.routines.at(0));
    for (const Static& variable : plan_.statics) put("static " + variable.declaration + ";");
    put("");
    order(plan_.routines.at(0));
    for (const Routine* routine : announced_) put("static " + routine->head + ";");
    for (const Routine* routine : ordered_) {
      put("");
      if (!routine->comment.empty()) put("// " + routine->comment);
      after_success_ = !early_.contains(routine->name);
      put("static " + routine->head + " {");
      steps(routine->body);
      put("}");
    }
    return std::move(lines_);
  }

 private:
  const Routine* find(const std::string& name) const {
    const auto found = std::ranges::find(plan_.routines, name, &Routine::name);
    return found == plan_.routines.end() ? nullptr : &*found;
  }

  /// The routines that can run although the way in has accepted nothing.
  void find_early(const Routine& routine) {
    if (early_.insert(routine.name).second) find_early(routine.body);
  }

  void find_early(const Steps& list) {
    for (const Step& step : list) {
      for (const std::string& name : facts::identifiers_in(step.code)) {
        if (const Routine* routine = find(name)) find_early(*routine);
      }
      if (!step.accepts) find_early(step.body);
      find_early(step.otherwise);
    }
  }

  /// Callees come first. Where routines call each other, one is announced.
  void order(const Routine& routine) {
    open_.push_back(&routine);
    for (const std::string& name : names_in(routine.body)) {
      const Routine* callee = find(name);
      if (callee == nullptr || callee == &routine || contains(ordered_, callee)) continue;
      contains(open_, callee) ? add_once(announced_, callee) : order(*callee);
    }
    open_.pop_back();
    ordered_.push_back(&routine);
  }

  void put(std::string text) { lines_.push_back({std::move(text), after_success_}); }

  void steps(const Steps& list) {
    for (const Step& step : list) {
      if (step.kind == Kind::kLine) put(step.code);
      if (step.kind == Kind::kIf) branch(step, list);
      const bool single = step.kind == Kind::kChoice && step.body.size() == 1;
      if (step.kind == Kind::kChoice && !single) choice(step);
      if (step.kind == Kind::kLoop) scope(step.code, step.body);
      if (step.kind == Kind::kBlock || single)
        needs_braces(step, list) ? scope("", step.body) : steps(step.body);
    }
  }

  void scope(const std::string& header, const Steps& body) {
    put(header + " {");
    steps(body);
    put("}");
  }

  void branch(const Step& step, const Steps& list) {
    const bool before = after_success_;
    if (ends_alike(step)) {
      Step shorter = step;
      shorter.body.pop_back();
      shorter.otherwise.pop_back();
      const bool hollow = shorter.body.empty() && shorter.otherwise.empty();
      hollow ? put((step.call.empty() ? step.code : step.call) + ";") : branch(shorter, list);
      put(step.body.back().code);
    } else if (only_leaves(step) && !needs_braces(step, list)) {
      put(fmt::format("if ({}) break;", negated(step.code)));
      after_success_ |= step.accepts;
      steps(step.body);
    } else if (step.otherwise.empty() && step.body.size() == 1 && step.body[0].kind == Kind::kLine &&
               !step.accepts) {
      put(fmt::format("if ({}) {}", step.code, step.body[0].code));
    } else if (step.body.empty()) {
      scope(fmt::format("if ({})", negated(step.code)), step.otherwise);
    } else {
      put(fmt::format("if ({}) {{", step.code));
      after_success_ |= step.accepts;
      steps(step.body);
      after_success_ = before;
      step.otherwise.empty() ? put("}") : scope("} else", step.otherwise);
    }
    after_success_ = before;
  }

  void choice(const Step& step) {
    put(fmt::format("switch (fuzz_choose({})) {{", step.body.size()));
    for (size_t i = 0; i < step.body.size(); ++i) {
      const Steps& body = step.body[i].kind == Kind::kBlock ? step.body[i].body : Steps{step.body[i]};
      const bool braced = !declared_in(body).empty();
      put(fmt::format("case {}:{}", i, braced ? " {" : ""));
      steps(body);
      if (!body.back().code.starts_with("return ")) put("break;");
      if (braced) put("}");
    }
    put("}");
  }

  const Plan& plan_;
  std::set<std::string> early_;
  std::vector<const Routine*> open_;
  std::vector<const Routine*> ordered_;
  std::vector<const Routine*> announced_;
  std::vector<Line> lines_;
  bool after_success_ = false;
};

}  // namespace

std::vector<Line> print(const Plan& plan) {
  return Printer(plan).run();
}

std::string text_of(const std::vector<Line>& lines) {
  std::string text;
  for (const Line& line : lines) text += line.text + "\n";
  return text;
}

std::string negated(const std::string& condition) {
  static const std::map<std::string, std::string> opposites = {
      {" == ", " != "}, {" != ", " == "}, {" >= ", " < "}, {" < ", " >= "}, {" > ", " <= "}, {" <= ", " > "}};
  const std::string outer = outermost(condition);
  if (has_text(outer, "&&") || has_text(outer, "||")) return "!(" + condition + ")";
  for (const auto& [comparison, opposite] : opposites) {
    if (const size_t at = outer.find(comparison); at != std::string::npos)
      return std::string(condition).replace(at, comparison.size(), opposite);
  }
  if (has_text(outer, " ")) return "!(" + condition + ")";
  return condition.starts_with('!') ? condition.substr(1) : "!" + condition;
}

}  // namespace lorimer::plan

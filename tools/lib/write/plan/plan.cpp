#include "write/plan/plan.h"

#include <set>
#include <utility>

#include "learn/facts/facts.h"

namespace lorimer::plan {
namespace {

size_t prune_steps(Steps& steps, const std::string& function) {
  size_t removed = std::erase_if(steps, [&](const Step& step) { return step.optional == function; });
  for (Step& step : steps)
    removed += prune_steps(step.body, function) + prune_steps(step.otherwise, function);
  return removed;
}

bool calls_any(const Step& step, const std::set<std::string>& routines) {
  return step.kind == Kind::kLine && routines.contains(step.code.substr(0, step.code.find('(')));
}

Steps tidied(Steps steps, const std::set<std::string>& empty_routines) {
  Steps kept;
  for (Step& step : steps) {
    step.body = tidied(std::move(step.body), empty_routines);
    step.otherwise = tidied(std::move(step.otherwise), empty_routines);
    const bool hollow = step.kind != Kind::kLine && step.body.empty() && step.otherwise.empty();
    if (step.kind == Kind::kHole) {
      append(kept, step.body);
    } else if (hollow && !step.call.empty()) {
      kept.push_back({.code = step.call + ";", .effects = step.effects, .optional = step.optional});
    } else if (!hollow && !calls_any(step, empty_routines)) {
      kept.push_back(std::move(step));
    }
  }
  for (auto step = kept.begin(); step != kept.end(); ++step) {
    if (step->kind == Kind::kLine && !step->call.empty() &&
        !contains(names_in({step + 1, kept.end()}), declared_by(*step)))
      step->code = std::exchange(step->call, "") + ";";
  }
  return kept;
}

}  // namespace

Step line(std::string code, Effects effects) {
  return {.code = std::move(code), .effects = std::move(effects)};
}

Step when(std::string condition, Steps body, Steps otherwise) {
  return {Kind::kIf, std::move(condition), std::move(body), std::move(otherwise)};
}

Step loop(std::string header, Steps body) {
  return {Kind::kLoop, std::move(header), std::move(body)};
}

Step block(Steps body) {
  return {Kind::kBlock, "", std::move(body)};
}

Step hole(std::string name, Steps body) {
  return {Kind::kHole, std::move(name), std::move(body)};
}

void fill(Steps& within, const std::string& name, const Steps& steps) {
  Steps filled;
  for (Step& step : within) {
    if (step.kind == Kind::kHole && step.code == name) {
      append(filled, steps);
      continue;
    }
    fill(step.body, name, steps);
    fill(step.otherwise, name, steps);
    filled.push_back(std::move(step));
  }
  within = std::move(filled);
}

bool prune(Plan& plan, const std::string& function) {
  size_t removed = 0;
  for (Routine& routine : plan.routines) removed += prune_steps(routine.body, function);
  return removed > 0;
}

Plan tidied(Plan plan) {
  // Dropping the calls of an empty routine may empty another. One that is only passed on, a stub, stays.
  std::set<std::string> empty;
  for (bool changed = true; changed;) {
    changed = false;
    for (Routine& routine : plan.routines) {
      routine.body = tidied(std::move(routine.body), empty);
      if (routine.body.empty()) changed |= empty.insert(routine.name).second;
    }
  }
  std::set<std::string> mentioned = {plan.routines.at(0).name};
  for (size_t known = 0; known != mentioned.size();) {
    known = mentioned.size();
    for (const Routine& routine : plan.routines) {
      if (!mentioned.contains(routine.name)) continue;
      for (std::string& name : names_in(routine.body)) mentioned.insert(std::move(name));
    }
  }
  std::erase_if(plan.routines, [&](const Routine& routine) { return !mentioned.contains(routine.name); });
  std::erase_if(plan.statics, [&](const Static& variable) { return !mentioned.contains(variable.name); });
  return plan;
}

std::string declared_by(const Step& step) {
  const Strings words = split(step.code.substr(0, step.code.find_first_of("=(;[")), " *");
  return step.kind == Kind::kLine && words.size() > 1 && words[0] != "return" ? words.back() : "";
}

Strings names_in(const Steps& steps) {
  Strings names;
  for (const Step& step : steps) {
    if (step.kind != Kind::kHole) append(names, facts::identifiers_in(step.code));
    append(names, names_in(step.body));
    append(names, names_in(step.otherwise));
  }
  return names;
}

}  // namespace lorimer::plan

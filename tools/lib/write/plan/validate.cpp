#include "write/plan/validate.h"

#include <map>

namespace lorimer::plan {
namespace {

enum class State { kOwned, kBorrowed, kGone };
using Handles = std::map<std::string, State>;

void require_live(const Handles& handles, const std::string& name, const Step& step) {
  const auto found = handles.find(name);
  if (found == handles.end()) throw Error("`{}` needs {} before it is made", step.code, name);
  if (found->second == State::kGone) throw Error("`{}` needs {} after it is gone", step.code, name);
}

/// Returns the handles that begin here.
Strings apply(const Step& step, Handles& handles) {
  for (const std::string& name : step.effects.takes) {
    require_live(handles, name, step);
    if (handles[name] == State::kBorrowed)
      throw Error("`{}` gives up {}, which is borrowed", step.code, name);
    handles[name] = State::kGone;
  }
  Strings begun = step.effects.makes;
  append(begun, step.effects.borrows);
  for (const std::string& name : begun)
    handles[name] = contains(step.effects.makes, name) ? State::kOwned : State::kBorrowed;
  return begun;
}

Handles after_scope(const Steps& steps, const Handles& before, const Step* opener = nullptr);

void walk(const Steps& steps, Handles& handles, Strings& begun) {
  for (const Step& step : steps) {
    for (const std::string& name : step.effects.uses) require_live(handles, name, step);
    switch (step.kind) {
      case Kind::kLine:
        append(begun, apply(step, handles));
        break;
      case Kind::kHole:
        walk(step.body, handles, begun);
        break;
      case Kind::kBlock:
        handles = after_scope(step.body, handles);
        break;
      case Kind::kIf: {
        const Handles taken = after_scope(step.body, handles, &step);
        if (taken != after_scope(step.otherwise, handles))
          throw Error("only one branch of `{}` gives a handle up", step.code);
        handles = taken;
        break;
      }
      case Kind::kLoop:
      case Kind::kChoice:
        if (after_scope(step.body, handles) != handles)
          throw Error("a handle is given up where that may happen twice or never: `{}`", step.code);
    }
  }
}

Handles after_scope(const Steps& steps, const Handles& before, const Step* opener) {
  Handles handles = before;
  Strings begun = opener == nullptr ? Strings() : apply(*opener, handles);
  walk(steps, handles, begun);
  for (const std::string& name : begun) {
    if (const auto found = handles.find(name); found != handles.end() && found->second == State::kOwned)
      throw Error("{} is never released", name);
  }
  for (const std::string& name : begun) {
    handles.erase(name);
    if (before.contains(name)) handles[name] = before.at(name);
  }
  return handles;
}

}  // namespace

std::string first_breach(const Plan& plan) {
  for (const Routine& routine : plan.routines) {
    Handles handles;
    for (const std::string& name : routine.borrows) handles[name] = State::kBorrowed;
    try {
      after_scope(routine.body, handles);
    } catch (const Error& breach) {
      return fmt::format("in {}: {}", routine.name, breach.what());
    }
  }
  return "";
}

}  // namespace lorimer::plan

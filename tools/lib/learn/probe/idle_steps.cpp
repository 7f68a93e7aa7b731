#include "learn/probe/idle_steps.h"

#include "learn/contracts/natives.h"
#include "learn/probe/futility.h"
#include "learn/probe/growth.h"
#include "learn/program/edit.h"

namespace lorimer::probe {
namespace {

Strings kinds_given_to(const contracts::Contract& contract) {
  Strings kinds;
  for (const contracts::Hypothesis* given : contract.standing(contracts::Shape::kHandle))
    kinds.push_back(given->kind);
  return kinds;
}

/// What the path calls to fetch an object of that kind from another. Empty if it does not.
std::string fetcher_of(const Bench& bench, const Protocol& part, const std::string& kind) {
  Protocol path = part;
  path.options.clear();
  for (const std::string& name :
       program::called_functions(protocol::compose(bench.api, bench.contracts, path))) {
    const auto maker = bench.contracts.find(name);
    if (maker != bench.contracts.end() && maker->second.makes(kind) &&
        !kinds_given_to(maker->second).empty() && !contains(path.path(), name))
      return name;
  }
  return "";
}

}  // namespace

void drop_idle_steps(const Bench& bench, Protocol& part, bool edits) {
  Strings tools;
  for (const std::string& tool : tools_of(bench, part)) append(tools, contracts::with_bases(bench.api, tool));
  Strings needed;
  Strings partners;
  for (const protocol::Option& option : part.options) {
    for (const std::string& kind : kinds_given_to(bench.contracts.at(option.function))) {
      needed.push_back(kind);
      if (kind != option.kind) partners.push_back(kind);
    }
  }
  protocol::Steps& steps = part.endings.at(0);
  std::optional<protocol::Option> writing;
  for (size_t place = steps.size(); place-- > (part.deferred ? 1 : 0);) {
    const contracts::Contract& step = bench.contracts.at(steps[place].function);
    bool matters = steps[place].repeats || contains(needed, step.result->kind);
    std::string read;
    for (const facts::Parameter& parameter : bench.api.function(step.function).parameters) {
      const std::string kind = bench.api.kind_of(parameter.type);
      if (kind.empty()) continue;
      matters |= contains(tools, kind) ? contains(needed, kind) : parameter.is(facts::Use::kWritten);
      if (!contains(tools, kind)) read = kind;
    }
    if (matters) {
      append(needed, kinds_given_to(step));
      continue;
    }
    if (step.result->kind.empty() && !read.empty()) writing = {step.function, read};
    // An object that was fetched for this step may still be wanted beside the options' own.
    if (const std::string fetcher = contains(partners, read) ? fetcher_of(bench, part, read) : "";
        !fetcher.empty()) {
      steps[place] = {fetcher};
    } else {
      steps.erase(steps.begin() + place);
    }
  }
  if (steps.empty()) part.endings.clear();
  if (writing && edits) part.options.push_back(*writing);
}

}  // namespace lorimer::probe

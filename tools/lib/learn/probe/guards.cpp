#include "learn/probe/guards.h"

#include "learn/contracts/choices.h"

namespace lorimer::probe {
namespace {

using program::Expression;

constexpr int kLargestGuard = 8;
constexpr size_t kMostQueries = 16;

/// What one query answered before the calls that ended well, and before those that failed.
struct GuardAnswers {
  std::set<long> passing;
  std::set<long> failing;
};

program::Expressions queries_of(const Bench& bench, const facts::Function& guarded, const std::string& kind) {
  const contracts::Api& api = bench.api;
  const auto subject =
      std::ranges::find(guarded.parameters, kind, [&](const auto& one) { return api.kind_of(one.type); });
  program::Expressions queries;
  if (subject == guarded.parameters.end() || api.shape(subject->type).pointers > 1) return queries;
  for (const auto& [name, contract] : bench.contracts) {
    const facts::Function& query = api.function(name);
    if (name != guarded.name && contract.excluded.empty() && contract.preconditions.empty() &&
        query.parameters.size() == 1 && contract.takes(kind) && api.shape(query.result).is_number() &&
        api.shape(query.parameters[0].type).pointers == api.shape(subject->type).pointers &&
        contracts::only_reads(api, query) && api.reach(name) <= kLargestGuard &&
        queries.size() < kMostQueries)
      queries.push_back(program::call(name, {program::variable("$" + subject->name)}));
  }
  return queries;
}

std::vector<GuardAnswers> answers_in(const Reading& reading, const std::string& function, size_t queries) {
  std::vector<GuardAnswers> all(queries);
  for (const executor::Run& run : reading.runs) {
    std::vector<long> notes;
    for (const executor::Called& called : run.calls) {
      if (called.function.empty()) notes.push_back(called.result);
      if (called.function != function || notes.size() < queries) continue;
      for (size_t i = 0; i < queries; ++i)
        (called.returned ? all[i].passing : all[i].failing).insert(notes[notes.size() - queries + i]);
    }
  }
  return all;
}

/// Only a truth value or an enumerator tells a sort. Any other number may just happen to differ.
Expression test_for(const contracts::Api& api, const Expression& query, const GuardAnswers& answers) {
  if (answers.passing.size() != 1 || answers.failing.empty()) return {};
  const long good = *answers.passing.begin();
  if (answers.failing.contains(good)) return {};
  const auto listed = api.facts.types.enums.find(api.shape(api.function(query.name).result).name);
  for (const std::string& name : listed == api.facts.types.enums.end() ? Strings() : listed->second) {
    if (const Expression value = contracts::constant_in(api, name); value && value.number == good)
      return program::apply(query, "==", value);
  }
  return good == 1 && answers.failing == std::set<long>{0} ? program::apply(query, "!=", program::number(0))
                                                           : Expression();
}

}  // namespace

Expression fitted_guard(Bench& bench, const Protocol& protocol, const std::string& function,
                        const std::string& kind) {
  protocol::Focus focus = {.function = function,
                           .noted = queries_of(bench, bench.api.function(function), kind)};
  Strings inputs;
  for (const std::string& document : bench.documents) inputs.push_back(input_of(document));
  while (!focus.noted.empty()) {
    const Reading reading = bench.read(protocol, &focus, inputs,
                                       {.budget = kSecond / 5, .faults = static_cast<int>(inputs.size())});
    // A query may itself be for one sort.
    const auto failed = [&](const Expression& query) {
      return std::ranges::any_of(
          reading.runs, [&](const auto& run) { return run.fault && run.fault->function == query.name; });
    };
    if (std::erase_if(focus.noted, failed) > 0) continue;
    const std::vector<GuardAnswers> answers = answers_in(reading, function, focus.noted.size());
    for (size_t i = 0; i < answers.size(); ++i) {
      if (Expression test = test_for(bench.api, focus.noted[i], answers[i])) return test;
    }
    break;
  }
  return {};
}

}  // namespace lorimer::probe

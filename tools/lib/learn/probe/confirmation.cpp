#include "learn/probe/confirmation.h"

#include "learn/contracts/hints.h"
#include "learn/contracts/suggestions.h"
#include "learn/probe/entry.h"
#include "learn/probe/growth.h"

namespace lorimer::probe {
namespace {

using contracts::Contract;
using contracts::Contracts;
using contracts::Shape;

constexpr size_t kMostProposals = 12;
constexpr size_t kMostWays = 4;
constexpr int kAttemptsToConfirm = 8;
constexpr Work kScreeningToConfirm = kSecond / 16;
constexpr std::string_view kNoGain = "no way in runs more code with it";

struct Proposal {
  contracts::Suggestion suggestion;
  Confirmation* verdict;
};
using Proposals = std::vector<Proposal>;

/// What one way in came to. Without a working program it has only `tried`.
struct Attainment {
  Edges edges;
  /// Those that were tried and held.
  Contracts contracts;
  Strings tried;
};

bool shares_object(const Contract& one, const Contract& other) {
  return std::ranges::any_of(std::array{Shape::kHandle, Shape::kProduct}, [&](Shape shape) {
    return std::ranges::any_of(one.standing(shape), [&](const contracts::Hypothesis* object) {
      return other.takes(object->kind) || other.makes(object->kind);
    });
  });
}

class Examiner {
 public:
  Examiner(const project::Layout& layout, const contracts::Api& api, const Library& library)
      : api_(api), library_(library), knowledge_(load_knowledge(layout)), executor_(layout, api.facts) {
    // As it is while the probe looks for them.
    for (auto& [name, contract] : knowledge_.contracts) contract.way_in = false;
    for (const Way& way : knowledge_.ways) known_ = united(known_, way.edges);
  }

  void admit(Confirmation& verdict) {
    try {
      const auto suggestion = contracts::suggestion_in(verdict.proposal);
      if (!suggestion)
        throw Error("expected \"function.parameter:\" and value, document, output or released-by");
      if (open_.size() == kMostProposals) throw Error("only {} are tried at once", kMostProposals);
      Contracts trial = knowledge_.contracts;
      contracts::apply_suggestion(api_, trial, *suggestion);
      verdict.objection = kNoGain;
      open_.push_back({*suggestion, &verdict});
      add_once(functions_, suggestion->function);
    } catch (const Error& error) {
      verdict.objection = error.what();
    }
  }

  void run() {
    for (const std::string& isf : ways_concerned()) {
      if (!open_.empty()) examine(isf);
    }
  }

 private:
  Contracts contracts_with(const Proposals& proposals) const {
    Contracts all = knowledge_.contracts;
    for (const Proposal& one : proposals) contracts::apply_suggestion(api_, all, one.suggestion);
    return all;
  }

  /// The functions themselves, and then the ways in that work on the same objects, in the probe's order.
  Strings ways_concerned() const {
    const Contracts all = contracts_with(open_);
    Strings names;
    for (const std::string& name : functions_) {
      if (!all.at(name).openings.empty() && !contracts::is_barred_entry(api_.project.hints, name))
        names.push_back(name);
    }
    for (const Way& way : knowledge_.ways) {
      const auto bears_on_it = [&](const std::string& name) {
        return way.contracts.contains(name) || shares_object(all.at(name), all.at(way.function));
      };
      if (std::ranges::any_of(functions_, bears_on_it)) add_once(names, way.function);
    }
    names.resize(std::min(names.size(), kMostWays));
    return names;
  }

  Attainment attain(const std::string& isf, const Proposals& proposals) {
    Bench bench(api_, executor_, contracts_with(proposals), library_.documents_for(api_.function(isf)));
    if (bench.contracts.at(isf).openings.empty()) return {};
    const Way way = find_entry(bench, isf).way;
    if (!way.obstacle.empty()) return {.tried = way.tried};
    Attainment attained = {way.edges, way.contracts, way.tried};
    for (const auto& [name, contract] : way.contracts) bench.contracts[name] = contract;
    bench.leaking = way.leaking;
    bench.screen(way.protocol, kScreeningToConfirm);
    for (const std::string& function : functions_) {
      if (!way.contracts.contains(function)) try_as_option(bench, way.protocol, function, attained);
    }
    return attained;
  }

  static void try_as_option(Bench& bench, const Protocol& path, const std::string& function,
                            Attainment& attained) {
    for (const auto moment : {protocol::Moment::kUse, protocol::Moment::kConfigure}) {
      const Strings kinds = kinds_on_path(bench.contracts, path, moment == protocol::Moment::kConfigure);
      const auto kind = std::ranges::find_if(
          kinds, [&](const std::string& one) { return bench.contracts.at(function).takes(one); });
      if (kind == kinds.end()) continue;
      Protocol longer = path;
      longer.options.push_back({function, *kind, moment});
      const Settlement settled = settle(bench, longer, function, kAttemptsToConfirm);
      append(attained.tried, settled.tried);
      if (!settled.reading) continue;
      attained.edges = united(attained.edges, settled.reading->edges);
      attained.contracts[function] = bench.contracts.at(function);
    }
  }

  static void note_refutation(const Proposal& proposal, const Strings& tried) {
    const std::string mark = proposal.suggestion.evidence() + ": ";
    for (const std::string& line : tried) {
      if (has_text(line, mark))
        proposal.verdict->objection =
            "an experiment refutes it: " + line.substr(line.find(mark) + mark.size());
    }
  }

  void examine(const std::string& isf) {
    const Attainment with = attain(isf, open_);
    Proposals held;
    for (const Proposal& one : open_) {
      if (contracts::stands(api_, with.contracts, one.suggestion)) {
        held.push_back(one);
      } else {
        note_refutation(one, with.tried);
      }
    }
    if (held.empty()) return;
    const Edges without = attain(isf, {}).edges;
    if (with.edges.size() <= without.size() || fresh_among(with.edges, united(without, known_)) == 0) return;
    // One that only rides along might narrow what the rules would have varied.
    for (size_t index = held.size(); index-- > 0 && held.size() > 1;) {
      Proposals fewer = held;
      fewer.erase(fewer.begin() + static_cast<long>(index));
      if (attain(isf, fewer).edges.size() >= with.edges.size()) held = std::move(fewer);
    }
    for (const Proposal& one : held)
      *one.verdict = {.proposal = one.verdict->proposal, .confirmed = true, .way_in = isf};
    knowledge_.contracts = contracts_with(held);
    known_ = united(known_, with.edges);
    std::erase_if(open_, [](const Proposal& one) { return one.verdict->confirmed; });
  }

  const contracts::Api& api_;
  const Library& library_;
  Knowledge knowledge_;
  executor::Executor executor_;
  /// What the ways in reach so far.
  Edges known_;
  /// Those that are not confirmed yet, and the functions of all.
  Proposals open_;
  Strings functions_;
};

}  // namespace

std::vector<Confirmation> confirm(const project::Layout& layout, const contracts::Api& api,
                                  const Library& library, const Strings& lines) {
  std::vector<Confirmation> verdicts;
  for (const std::string& line : lines) verdicts.push_back({line});
  Examiner examiner(caught_up(layout), api, library);
  for (Confirmation& verdict : verdicts) examiner.admit(verdict);
  examiner.run();

  const Path file = contracts::suggestions_in(layout);
  const Strings before = fs::exists(file) ? split(read_file(file), "\r\n") : Strings();
  Strings stored = before;
  for (const Confirmation& verdict : verdicts) {
    if (verdict.confirmed) add_once(stored, verdict.proposal);
  }
  if (stored != before) write_file(file, join(stored, "\n") + "\n");
  return verdicts;
}

}  // namespace lorimer::probe

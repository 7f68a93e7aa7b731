#include "learn/probe/ways.h"

#include <atomic>
#include <future>

#include "learn/contracts/hints.h"
#include "learn/contracts/natives.h"
#include "learn/contracts/proposal.h"
#include "learn/contracts/suggestions.h"
#include "learn/probe/entry.h"
#include "learn/probe/hosts.h"

namespace lorimer::probe {
namespace {

using contracts::CallGraph;
using contracts::Contract;
using contracts::Hypothesis;
using contracts::Shape;

constexpr size_t kMostCandidates = 48;
constexpr int kExaminedByAParser = 50;
/// Of the functions that work on one kind of object. A further one must lead to so much that those do not.
constexpr size_t kMostOfOneKind = 8;
constexpr int kBranchesOfAnotherJob = 40;

/// The code that the function and the functions of its objects can reach.
int promise_of(const contracts::Api& api, const contracts::Contracts& all, const Contract& contract) {
  int widest = 0;
  for (const Shape shape : {Shape::kHandle, Shape::kProduct}) {
    for (const Hypothesis* object : contract.standing(shape)) {
      for (const std::string& kind : contracts::with_bases(api, object->kind)) {
        for (const auto& [name, other] : all)
          widest = other.takes(kind) ? std::max(widest, api.reach(name)) : widest;
      }
    }
  }
  const bool stores = std::ranges::any_of(contract.openings, [&](const contracts::Opening& opening) {
    const facts::Parameter& parameter = api.function(contract.function).parameters[opening.parameter];
    return parameter.is(facts::Use::kStored) || parameter.examined > 8 ||
           opening.claim->shape != Shape::kInput;
  });
  int examined = 0;
  for (const contracts::Opening& opening : contract.openings) {
    const facts::Parameter& parameter = api.function(contract.function).parameters[opening.parameter];
    if (api.shape(parameter.type).constant) examined = std::max(examined, parameter.examined);
  }
  // Text without a length is mostly a name, unless it is parsed.
  const bool counted =
      examined > kExaminedByAParser ||
      std::ranges::any_of(contract.openings, [](const auto& opening) { return opening.claim->spare == 0; });
  return std::min(examined, 2 * kExaminedByAParser) +
         api.reach(contract.function) / (counted || stores ? 1 : 3) +
         (stores ? widest : widest / 8) / (counted ? 1 : 4);
}

/// Whether clients give an object its source with it. Such a call runs no code of its own, and opens all.
bool attaches_source(const contracts::Api& api, const Contract& contract) {
  return api.usage.is_used(contract.function) &&
         std::ranges::any_of(contract.openings, [&](const contracts::Opening& opening) {
           const bool is_kept =
               !opening.claim->length.empty() &&
               api.function(contract.function).parameters[opening.parameter].is(facts::Use::kStored);
           return opening.claim->sure &&
                  (is_kept || contains(std::array{Shape::kStream, Shape::kDescriptor, Shape::kCallback},
                                       opening.claim->shape));
         });
}

/// No limit keeps a function of the `proposed` out.
Strings candidates_in(const contracts::Api& api, const contracts::Contracts& all, const Strings& proposed) {
  const project::Hints& hints = api.project.hints;
  std::vector<std::pair<int, std::string>> ranked;
  for (const auto& [name, contract] : all) {
    const facts::Function& function = api.function(name);
    const bool hinted = contracts::is_hinted_entry(hints, name);
    // A macro that no client uses adds nothing to its target.
    const bool spare = function.form == facts::Form::kMacro && all.contains(function.target) &&
                       api.usage.sites(name).empty();
    if (contract.openings.empty() || !contract.excluded.empty() || contracts::is_barred_entry(hints, name) ||
        (spare && !hinted && !contains(proposed, name)))
      continue;
    ranked.emplace_back(hinted ? INT_MAX : promise_of(api, all, contract) * (api.usage.is_used(name) ? 3 : 2),
                        name);
  }
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });
  Strings names;
  std::map<std::string, size_t> counts;
  std::set<int> entered;
  for (const auto& [promise, name] : ranked) {
    const auto given = all.at(name).standing(Shape::kHandle);
    const bool crowded = !given.empty() && ++counts[given[0]->kind] > kMostOfOneKind;
    CallGraph::Nodes fresh = api.graph.reach({name}, CallGraph::Through::kNames);
    std::erase_if(fresh, [&](int node) { return entered.contains(node); });
    const bool opens_more =
        api.graph.branches(fresh) >= kBranchesOfAnotherJob || attaches_source(api, all.at(name));
    const bool is_wanted = promise == INT_MAX || contains(proposed, name);
    if (!is_wanted && (names.size() >= kMostCandidates || (crowded && !opens_more))) continue;
    names.push_back(name);
    entered.insert(fresh.begin(), fresh.end());
  }
  return names;
}

void in_parallel(const project::Layout& layout, const contracts::Api& api, int jobs, size_t count,
                 const std::function<void(executor::Executor&, size_t)>& work) {
  std::atomic<size_t> next = 0;
  std::vector<std::future<void>> workers;
  for (size_t i = 0; i < std::min<size_t>(std::max(jobs, 1), count); ++i) {
    workers.push_back(std::async(std::launch::async, [&] {
      executor::Executor executor(layout, api.facts);
      for (size_t index = next++; index < count; index = next++) work(executor, index);
    }));
  }
  for (std::future<void>& worker : workers) worker.get();
}

/// Whether it calls on about as much code as the other's path, and on some that this does not. Then it is its
/// arguments that have kept it shallow so far.
bool has_job_of_its_own(const contracts::Api& api, const Way& way, const Way& other) {
  const auto named = [&](const Strings& functions) {
    return api.graph.branches(api.graph.reach(functions, CallGraph::Through::kNames));
  };
  Strings both = other.protocol.path();
  const int theirs = named(both);
  // What needs several preparations of its own, as a writer does, is no call on a parsed object either.
  const bool is_prepared = way.protocol.preparation.size() > 1;
  append(both, is_prepared ? way.protocol.path() : Strings{way.function});
  return (is_prepared || named({way.function}) * 2 > theirs) && named(both) - theirs >= kBranchesOfAnotherJob;
}

/// A function that only files a little data in what another way in has parsed is one of that one's calls.
bool only_files(const contracts::Api& api, const Way& way, const std::vector<Way>& ways) {
  const auto given = way.contracts.at(way.function).standing(Shape::kHandle);
  if (given.empty() || contracts::is_hinted_entry(api.project.hints, way.function)) return false;
  return std::ranges::any_of(ways, [&](const Way& other) {
    const auto holds = [&](const auto& entry) {
      return entry.second.takes(given[0]->kind) || entry.second.makes(given[0]->kind);
    };
    if (!other.obstacle.empty() || other.function == way.function) return false;
    if (has_job_of_its_own(api, way, other)) return false;
    const bool parsed = other.sensitivity > 0 && other.contracts.at(other.function).makes(given[0]->kind);
    if (api.reach(way.function) * 4 < api.reach(other.function) && way.sensitivity < 60 &&
        std::ranges::any_of(other.contracts, holds) && !way.protocol.deferred)
      return true;
    return (parsed && way.sensitivity < std::max(other.sensitivity / 2, 12)) ||
           (way.sensitivity * 10 < other.sensitivity && way.sensitivity < 60 &&
            std::ranges::any_of(other.contracts, holds));
  });
}

/// A constructor that only wraps its data makes a poor specimen of what another way in parses.
bool only_wraps(const contracts::Api& api, const Way& way, const std::vector<Way>& ways) {
  const std::optional<facts::Native>& native = api.function(way.function).native;
  if (!native || native->way != facts::Way::kConstructor ||
      contracts::is_hinted_entry(api.project.hints, way.function))
    return false;
  const std::string& kind = way.contracts.at(way.function).result->kind;
  return std::ranges::any_of(ways, [&](const Way& other) {
    if (!other.obstacle.empty()) return false;
    const Contract& parser = other.contracts.at(other.function);
    return (parser.makes(kind) || parser.takes(kind)) && way.sensitivity * 2 < other.sensitivity &&
           api.reach(way.function) * 4 < api.reach(other.function);
  });
}

}  // namespace

Library::Library(const project::Layout& layout, Strings pool) : pool_(std::move(pool)) {
  for (const traces::Document& document : traces::load_traces(layout.traces()).documents) {
    if (!document.written) given_[document.function].push_back(read_file(layout.recorded() / document.file));
  }
}

std::vector<std::string_view> Library::documents_for(const facts::Function& function) const {
  std::vector<std::string_view> documents;
  for (const std::string& name : {function.name, function.target}) {
    if (given_.contains(name))
      documents.insert(documents.end(), given_.at(name).begin(), given_.at(name).end());
  }
  documents.insert(documents.end(), written_.begin(), written_.end());
  documents.insert(documents.end(), pool_.begin(), pool_.end());
  return documents;
}

Knowledge probe_project(const project::Layout& layout, const contracts::Api& api, Library library, int jobs) {
  Knowledge knowledge = {contracts::propose(api)};
  for (const std::string& name : executor::build_executor(layout, api.facts)) {
    if (knowledge.contracts.contains(name))
      knowledge.contracts.at(name).excluded = "a call of it does not compile or link";
  }
  const Strings proposed = contracts::apply_stored_suggestions(layout, api, knowledge.contracts);
  const Strings names = candidates_in(api, knowledge.contracts, proposed);
  std::vector<Entry> entries(names.size());
  const auto bench_for = [&](executor::Executor& executor, size_t index) {
    return Bench(api, executor, knowledge.contracts, library.documents_for(api.function(names[index])));
  };
  // Each wave knows what those before it reached, so the order of jobs within one changes nothing.
  Edges known;
  for (size_t first = 0, count = 2; first < names.size(); first += count, count *= 3) {
    const size_t end = std::min(first + count, names.size());
    in_parallel(layout, api, jobs, end - first, [&](executor::Executor& executor, size_t index) {
      entries[first + index] = find_entry(bench_for(executor, first + index), names[first + index], known);
    });
    for (size_t index = first; index < end; ++index) known = united(known, entries[index].way.edges);
  }

  // What an encoder wrote may be the only valid document for a decoder.
  const Scratch written(layout.scratch("written"));
  Strings outputs;
  for (const Entry& entry : entries) {
    for (const std::string& output : entry.outputs) add_once(outputs, output);
  }
  for (const std::string& output : outputs) write_file(written / fingerprint(output), output);
  written.commit(layout.written());
  library.add_written(outputs);
  in_parallel(layout, api, jobs, outputs.empty() ? 0 : names.size(),
              [&](executor::Executor& executor, size_t index) {
                const Bench bench = bench_for(executor, index);
                Way& way = entries[index].way;
                if (!gains_by(bench, way, outputs)) return;
                Strings encoders;
                for (size_t other = 0; other < names.size(); ++other) {
                  if (other != index && !entries[other].outputs.empty() &&
                      gains_by(bench, way, entries[other].outputs))
                    encoders.push_back(names[other]);
                }
                if (Way deeper = find_entry(bench, names[index]).way; deeper.obstacle.empty())
                  way = std::move(deeper);
                way.encoders = encoders;
              });

  for (Entry& entry : entries) knowledge.ways.push_back(std::move(entry.way));
  const std::vector<Way> found = knowledge.ways;
  for (Way& way : knowledge.ways) {
    if (way.obstacle.empty() && (only_files(api, way, found) || only_wraps(api, way, found)))
      way = {way.function, way.parameter, "it only files data in what another way in reads"};
    // A search or a match is also worth calling on the objects that another way in has filled.
    knowledge.contracts.at(way.function).way_in =
        way.obstacle.empty() && !contracts::is_query(api, api.function(way.function));
  }
  std::vector<std::pair<size_t, const Way*>> hosted;
  for (size_t index = 0; index < names.size(); ++index) {
    if (const Way* host = host_of(api, knowledge.ways[index], found)) hosted.emplace_back(index, host);
  }
  in_parallel(layout, api, jobs, hosted.size(), [&](executor::Executor& executor, size_t place) {
    const auto [index, host] = hosted[place];
    Way& way = knowledge.ways[index];
    const Bench of_host(api, executor, knowledge.contracts,
                        fit_for_a_literal(library.documents_for(api.function(host->function))));
    if (const std::optional<Lineage> lineage = lineage_through(of_host, *host, way))
      way = deepened_by(bench_for(executor, index), way, *lineage);
  });
  return knowledge;
}

}  // namespace lorimer::probe

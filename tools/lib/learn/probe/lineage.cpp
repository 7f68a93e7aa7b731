#include "learn/probe/lineage.h"

namespace lorimer::probe {
namespace {

using contracts::Contract;
using contracts::Episode;
using contracts::Hypothesis;
using contracts::Shape;
using contracts::Story;

constexpr size_t kLongestDocument = 8192;
constexpr size_t kMostSteps = 4;
constexpr size_t kMostLineages = 2;

/// Recorded calls, in their order.
using Ancestry = std::vector<const Episode*>;

/// A short text is a name, whatever function gets it.
bool is_data(const traces::Value& value) {
  return !value.document.empty() && (value.file || value.text.empty());
}

/// The opening through which the call got a document that a harness can hold, with that in it.
std::optional<contracts::Opening> fixed_opening(const Bench& bench, const Episode& use) {
  for (contracts::Opening opening : bench.contracts.at(use.function).openings) {
    if (opening.parameter >= use.recording->arguments.size()) continue;
    const traces::Value& given = use.recording->arguments[opening.parameter];
    const Path file = bench.api.recorded / given.document;
    const auto fits = std::ranges::find_if(opening.claim.hypotheses, [&](const Hypothesis& one) {
      return given.file ? contains(std::array{Shape::kPath, Shape::kStream, Shape::kDescriptor}, one.shape)
                        : one.shape == Shape::kInput;
    });
    if (!is_data(given) || fits == opening.claim.hypotheses.end() || !fs::exists(file) ||
        fs::file_size(file) > kLongestDocument)
      continue;
    Hypothesis fixed = *fits;
    fixed.fixed = read_file(file);
    if (!is_ascii_text(fixed.fixed)) continue;
    fixed.document = false;
    fixed.source = contracts::Source::kTrace;
    fixed.evidence =
        "gets the document that a client gives it" + (given.text.empty() ? "" : ", " + given.text);
    opening.claim = {{fixed}};
    return opening;
  }
  return std::nullopt;
}

/// The calls that made the objects of `story[last]`, and the first that filled them from a document. Empty
/// if none did.
Ancestry ancestry_of(const Bench& bench, const Story& story, size_t last) {
  std::vector<int> wanted = story[last].objects();
  std::erase(wanted, story[last].result);
  std::map<int, const Episode*> makers;
  for (size_t i = 0; i < last; ++i) {
    for (const int object : story[i].objects()) makers.try_emplace(object, &story[i]);
  }
  std::set<const Episode*> needed;
  for (size_t next = 0; next < wanted.size(); ++next) {
    if (!makers.contains(wanted[next]) || !needed.insert(makers.at(wanted[next])).second) continue;
    append(wanted, makers.at(wanted[next])->objects());
  }
  const auto is_callable = [&](const Episode* use) {
    const auto known = bench.contracts.find(use->function);
    return known != bench.contracts.end() && known->second.excluded.empty() &&
           use->function != story[last].function;
  };
  const auto loader = std::find_if(story.begin(), story.begin() + last, [&](const Episode& use) {
    const std::vector<int> objects = use.objects();
    return std::ranges::find_first_of(objects, wanted) != objects.end() && is_callable(&use) &&
           fixed_opening(bench, use);
  });
  if (loader == story.begin() + last) return {};
  needed.insert(&*loader);
  if (needed.size() > kMostSteps || !std::ranges::all_of(needed, is_callable)) return {};
  return {needed.begin(), needed.end()};
}

/// The same for ancestries that differ only in their names and numbers.
std::string key_of(const Bench& bench, const Ancestry& ancestry) {
  std::string key;
  for (const Episode* use : ancestry) {
    const std::optional<contracts::Opening> opening = fixed_opening(bench, *use);
    key += use->function + "(" + (opening ? opening->claim->fixed : "") + ")";
  }
  return key;
}

Contract as_called(const Bench& bench, const std::vector<Ancestry>& alike, size_t step) {
  Contract contract = bench.contracts.at(alike[0][step]->function);
  contract.way_in = false;
  for (size_t i = 0; i < contract.parameters.size(); ++i) {
    const facts::Shape shape = bench.api.shape(bench.api.function(contract.function).parameters[i].type);
    program::Expressions names;
    for (const Ancestry& ancestry : alike) {
      const std::vector<traces::Value>& given = ancestry[step]->recording->arguments;
      if (i < given.size() && !given[i].text.empty() && !given[i].file)
        names.push_back(program::text(given[i].text));
    }
    if (names.empty() || !shape.constant) continue;
    contract.parameters[i].adopt({.evidence = "clients pass these along with that document",
                                  .value = contracts::one_of(names),
                                  .sure = true});
  }
  if (const std::optional<contracts::Opening> opening = fixed_opening(bench, *alike[0][step]))
    contract.parameters[opening->parameter] = opening->claim;
  return contract;
}

}  // namespace

bool is_ascii_text(std::string_view bytes) {
  return !bytes.empty() && std::ranges::all_of(bytes, [](char byte) {
    return (byte >= ' ' && byte <= '~') || byte == '\n' || byte == '\r' || byte == '\t';
  });
}

std::vector<Lineage> lineages_of(const Bench& bench, const std::string& function, size_t parameter) {
  // The name that goes with the longest document comes first, and so is the default.
  std::multimap<uintmax_t, Ancestry, std::greater<>> by_size;
  for (const Story& story : bench.api.usage.stories()) {
    for (size_t i = 0; i < story.size(); ++i) {
      const traces::Call* call = story[i].function == function ? story[i].recording : nullptr;
      if (call == nullptr || parameter >= call->arguments.size() || !is_data(call->arguments[parameter]))
        continue;
      const Path file = bench.api.recorded / call->arguments[parameter].document;
      if (const Ancestry ancestry = ancestry_of(bench, story, i); !ancestry.empty() && fs::exists(file))
        by_size.emplace(fs::file_size(file), ancestry);
    }
  }
  std::map<std::string, std::vector<Ancestry>> by_key;
  for (const auto& [size, ancestry] : by_size) by_key[key_of(bench, ancestry)].push_back(ancestry);
  std::vector<std::vector<Ancestry>> groups;
  groups.reserve(by_key.size());
  for (auto& [key, alike] : by_key) groups.push_back(std::move(alike));
  std::ranges::stable_sort(groups, std::greater(), &std::vector<Ancestry>::size);
  groups.resize(std::min(groups.size(), kMostLineages));
  std::vector<Lineage> lineages;
  for (const std::vector<Ancestry>& alike : groups) {
    Lineage& lineage = lineages.emplace_back();
    for (size_t step = 0; step < alike[0].size(); ++step) {
      const std::string& name = alike[0][step]->function;
      if (lineage.contracts.try_emplace(name, as_called(bench, alike, step)).second)
        lineage.steps.push_back({name});
    }
  }
  return lineages;
}

}  // namespace lorimer::probe

#include "prove/trial/checks.h"

namespace lorimer::trial {
namespace {

using harness::Reason;
using Edges = std::vector<uint32_t>;

constexpr Work kCheckBudget = kSecond / 4;

[[noreturn]] void reject_entry(const Record& record, Reason reason, std::string detail) {
  harness::Failure failure = {
      .reason = reason, .detail = std::move(detail), .suspects = {record.description().isf}};
  for (const Site& site : record.probe().target().sites()) {
    if (site.function == record.description().isf && failure.lines.empty()) failure.lines = {site.line};
  }
  throw Rejection(failure);
}

Edges difference(const Edges& left, const Edges& right) {
  Edges only;
  std::set_symmetric_difference(left.begin(), left.end(), right.begin(), right.end(),
                                std::back_inserter(only));
  return only;
}

/// The sample files that reach most with the default choices, the deepest first.
std::vector<const Observation*> deepest_samples(const Record& record, size_t count) {
  std::vector<const Observation*> samples;
  for (const Observation& one : record.observations()) {
    if (!record.format().has_choices(one.input) && record.is_sample(record.format().document(one.input))) {
      samples.push_back(&one);
    }
  }
  std::stable_sort(samples.begin(), samples.end(), [](const auto* left, const auto* right) {
    return left->features.size() > right->features.size();
  });
  samples.resize(std::min(samples.size(), count));
  return samples;
}

/// Whether an input's run after `between` is far from its run before. The first run may initialise things.
bool changes_after(const Record& record, const std::string& input, const Strings& between) {
  constexpr size_t kToleratedOneIn = 10;
  Strings inputs = {input, input};
  append(inputs, between);
  inputs.push_back(input);
  const Batch batch = record.probe().replay(inputs);
  if (batch.fault) return false;
  const Run& before = batch.runs[1];
  const Run& after = batch.runs.back();
  return record.probe().accepted(before) != record.probe().accepted(after) ||
         difference(before.edges(), after.edges()).size() * kToleratedOneIn > before.features.size();
}

/// Names the calls that the one input which leaves state behind makes, and the default choices do not.
[[noreturn]] void reject_carried_state(const Record& record, const std::string& input, Strings between) {
  while (between.size() > 1) {
    const auto middle = between.begin() + between.size() / 2;
    const Strings front(between.begin(), middle);
    between = changes_after(record, input, front) ? front : Strings(middle, between.end());
  }
  harness::Failure failure = {
      .reason = Reason::kStateCarried,
      .detail =
          "after another input, an input takes a different path through the project than it did before"};
  const Batch batch = record.probe().replay({input, between[0]});
  for (size_t i = 0; !batch.fault && i < batch.runs[1].sites.size(); ++i) {
    const Site& site = record.probe().target().sites()[batch.runs[1].sites[i]];
    if (!site.project || record.probe().called(batch.runs[0], site.function)) continue;
    failure.suspects.push_back(site.function);
    failure.lines.push_back(site.line);
  }
  if (failure.suspects.empty()) reject_entry(record, failure.reason, failure.detail);
  throw Rejection(failure);
}

}  // namespace

void check_entry_runs(const Record& record) {
  const std::string& isf = record.description().isf;
  if (record.ever_called(isf)) return;
  reject_entry(record, Reason::kEntryNotRun,
               fmt::format("none of {} inputs led to a call of {}", record.observations().size(), isf));
}

void check_content_matters(const Record& record) {
  const InputFormat& format = record.format();
  // Such a finding needs particular bytes.
  if (!std::ranges::all_of(record.findings(), &Judgement::shallow)) return;
  std::map<std::pair<size_t, std::string>, const Observation*> alike;
  for (const Observation& one : record.observations()) {
    const auto [first, fresh] = alike.try_emplace({one.input.size(), format.trailer(one.input)}, &one);
    if (first->second->edges() != one.edges() && first->second != &record.observations().front()) return;
  }

  Strings documents = record.best_documents(8);
  append(documents, {noise(16, 5), noise(300, 6)});
  Strings inputs;
  for (const std::string& document : documents) {
    const size_t size = document.size();
    // The document runs three times: once to initialise, once to measure and once as a control.
    for (const std::string& variant :
         {document, document, document, noise(size, 7), std::string(size, '\0'), std::string(size, '\xff')}) {
      inputs.push_back(format.input(variant));
    }
  }
  const Batch batch = record.probe().replay(inputs, kCheckBudget);
  if (batch.fault || batch.runs.size() < inputs.size()) return;
  for (size_t start = 0; start < batch.runs.size(); start += 6) {
    const Run& original = batch.runs[start + 1];
    // Where no document gets past a magic number, the values compared still show that it is looked at.
    const bool steady = original.compared == batch.runs[start + 2].compared;
    for (size_t i = start + 3; i < start + 6; ++i) {
      if (batch.runs[i].features != original.features ||
          (steady && batch.runs[i].compared != original.compared))
        return;
    }
  }
  reject_entry(
      record, Reason::kInputIgnored,
      "the project takes the same path, and compares the same values, for all documents of one length");
}

void check_samples_pass(const Record& record) {
  const std::vector<const Observation*> samples = deepest_samples(record, 7);
  // Projects keep broken samples too.
  if (2 * std::ranges::count_if(samples, &Observation::accepted) >= std::ssize(samples)) return;
  const InputFormat& format = record.format();
  const Observation& sample = *samples.front();
  const std::string document = format.document(sample.input);
  const Batch batch = record.probe().replay({format.input(noise(document.size(), 8)),
                                             format.input(std::string(document.size(), 'q')),
                                             format.input(document.substr(0, document.size() / 2))});
  if (batch.fault) return;
  const auto accepted = [&](size_t index) { return record.probe().accepted(batch.runs[index]); };
  if (accepted(0) && accepted(1)) {
    reject_entry(
        record, Reason::kSamplesRefused,
        "the harness goes on after meaningless documents but not after the project's own samples: its "
        "test of success seems inverted");
  }

  // A sample that is valid goes far deeper than noise, and is read to its end, so half of it fails elsewhere.
  const bool any_accepted = std::any_of(record.observations().begin(), record.observations().end(),
                                        [](const Observation& one) { return one.accepted; });
  const size_t shallow = std::max(batch.runs[0].features.size(), batch.runs[1].features.size());
  const Edges whole = sample.edges();
  const Edges half = batch.runs[2].edges();
  if (!any_accepted && whole.size() >= 3 * shallow &&
      !std::includes(whole.begin(), whole.end(), half.begin(), half.end())) {
    reject_entry(
        record, Reason::kSamplesRefused,
        fmt::format("a sample reaches {} edges of the project where noise reaches {}, yet no input passes "
                    "the harness's test of success",
                    whole.size(), shallow));
  }
}

void check_no_state_carried(const Record& record) {
  const Strings best = record.best_documents(1);
  if (best.empty()) return;
  const std::string input = record.format().input(best.front());
  // Between them the inputs make every call, and reach every edge that they can afford.
  Strings between;
  std::set<uint32_t> sites;
  std::set<uint32_t> edges;
  Work work = 0;
  for (const Observation& one : record.observations()) {
    const size_t sites_before = sites.size();
    const size_t edges_before = edges.size();
    if (work + one.work > kCheckBudget) continue;
    sites.insert(one.sites.begin(), one.sites.end());
    if (work < kCheckBudget / 8) {
      for (const uint32_t edge : one.edges()) edges.insert(edge);
    }
    if (sites.size() == sites_before && edges.size() == edges_before) continue;
    between.push_back(one.input);
    work += one.work;
  }
  // Randomness in the project also changes a path, but then it does so without any other input.
  if (!between.empty() && changes_after(record, input, between) && !changes_after(record, input, {}) &&
      changes_after(record, input, between)) {
    reject_carried_state(record, input, between);
  }
}

void check_findings_are_rare(const Record& record) {
  for (const Judgement& finding : record.findings()) {
    if (finding.call.empty() || record.ever_called(finding.call)) continue;
    harness::Failure failure = finding.failure;
    failure.detail += fmt::format(": every input that reached {} failed", finding.call);
    throw Rejection(failure);
  }
}

std::optional<harness::Failure> dead_calls(const Record& record) {
  const auto accepted = std::count_if(record.observations().begin(), record.observations().end(),
                                      [](const Observation& one) { return one.accepted; });
  harness::Failure failure = {.reason = Reason::kDeadCall};
  Strings names;
  for (const Site& site : record.probe().target().sites()) {
    if (!site.project || record.ever_called(site.function)) continue;
    failure.suspects.push_back(site.function);
    failure.lines.push_back(site.line);
    add_once(names, site.function);
  }
  if (accepted == 0 || names.empty()) return std::nullopt;
  failure.detail =
      fmt::format("never called, though {} inputs were accepted: {}", accepted, join(names, ", "));
  return failure;
}

}  // namespace lorimer::trial

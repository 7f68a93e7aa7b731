#include "prove/trial/record.h"

#include <cmath>
#include <queue>

#include "prove/trial/vouching.h"

namespace lorimer::trial {
namespace {

/// What starting a process again is charged.
constexpr Work kRestart = kSecond / 16;
/// A sample this long may pass the trial's short time limit and still be fine.
constexpr size_t kLongSample = 8192;
constexpr size_t kReferences = 6;
/// A project may keep a few inputs that show a bug, but would have noticed this many.
constexpr size_t kTooManySamples = 5;

/// Meaningless documents of each length up to kShortDocument, the longest first.
Strings short_documents() {
  Strings documents;
  for (size_t size = kShortDocument + 1; size-- > 0;)
    append(documents,
           {noise(size, 1), std::string(size, '\n'), std::string(size, '\0'), std::string(size, 'q')});
  return documents;
}

}  // namespace

Record::Record(Probe& probe, const seeds::Pool& pool) : probe_(probe), format_(description()), pool_(pool) {
  for (const seeds::Candidate& candidate : pool) {
    if (candidate.kind == seeds::Kind::kSample) samples_.insert(candidate.bytes);
  }
}

bool Record::accepted(const std::string& input) const {
  return std::any_of(observations_.begin(), observations_.end(),
                     [&](const Observation& one) { return one.accepted && one.input == input; });
}

Work Record::run(Strings inputs, std::optional<Origin> origin, Work budget) {
  Work spent = 0;
  while (spent < budget) {
    Batch batch = probe_.replay(inputs, budget - spent);
    for (Run& run : batch.runs) {
      for (const uint32_t site : run.sites) called_.insert(probe_.target().sites()[site].function);
      const bool accepted = probe_.accepted(run);
      if (origin) observations_.push_back({std::move(run), *origin, accepted});
    }
    if (!batch.fault) return spent + batch.work;
    inputs.erase(inputs.begin(), inputs.begin() + batch.runs.size() + 1);
    spent += batch.work;
    if (weigh(*batch.fault, inputs)) {
      inputs.insert(inputs.begin(), batch.fault->input);
    } else {
      spent += batch.fault->is_resource() ? kSecond / 2 : kRestart;
    }
  }
  return spent;
}

bool Record::weigh(const Fault& fault, const Strings& upcoming) {
  if (fault.is_resource() && format_.document(fault.input).size() > kLongSample) return false;
  if (const auto known = signatures_.find(fault.signature()); known != signatures_.end())
    return weigh_again(fault, known->second);

  const Batch alone = probe_.replay({fault.input});
  if (!alone.fault && fault.is_resource()) return false;
  if (!alone.fault) {
    harness::Failure failure = describe(probe_, fault);
    failure.reason = harness::Reason::kStateCarried;
    failure.detail += ": it happens after other inputs, and not when its own runs alone";
    throw Rejection(failure);
  }

  // Under libFuzzer, a report of leaks may begin with memory of its own.
  if (const auto known = signatures_.find(alone.fault->signature()); known != signatures_.end())
    return weigh_again(*alone.fault, known->second);

  const Judgement judgement = judge(probe_, *alone.fault, references_for(*alone.fault, upcoming));
  // A harness that raises doubtful alarms is worse than one with a call fewer.
  if (judgement.blame == Blame::kHarness || judgement.needs_sequence) throw Rejection(judgement.failure);
  signatures_[alone.fault->signature()] = {findings_.size()};
  findings_.push_back(judgement);
  if (!judgement.vouched) return false;
  // Calls that the project's fault cuts short are not dead.
  for (const ProbeCall& call : judgement.fault.calls)
    called_.insert(probe_.target().sites()[call.site].function);
  if (judgement.fault.kind != "leak") return step_round_crash(judgement);
  return judgement.shallow && step_round_leak(judgement);
}

bool Record::weigh_again(const Fault& fault, Sightings& known) {
  const Judgement& finding = findings_[known.finding];
  const std::string document = format_.document(fault.input);
  if (finding.vouched) {
    const bool pooled = std::ranges::count(pool_, document, &seeds::Candidate::bytes) != 0;
    if (pooled && fault.kind == "leak") known.samples.insert(document);
    return known.samples.size() == kTooManySamples && step_round_leak(finding);
  }
  if (is_sample(document) && !fault.is_resource()) known.samples.insert(document);
  if (known.samples.size() < kTooManySamples) return false;
  harness::Failure failure = finding.failure;
  failure.detail += ": many of the project's own samples fail so";
  throw Rejection(failure);
}

References Record::references_for(const Fault& fault, const Strings& upcoming) const {
  References references = {.pristine = is_sample(format_.document(fault.input))};
  const long accepted = std::ranges::count_if(
      observations_, [](const Observation& one) { return one.accepted && one.origin == Origin::kPool; });
  if (accepted > 0) references.documents = best_documents(kReferences, Origin::kPool);
  if (accepted > 1) return references;
  // Until two documents are known to be accepted, the next in line stand in.
  for (size_t i = 0; i < std::min(upcoming.size(), kReferences); ++i) {
    if (is_sample(format_.document(upcoming[i])))
      add_once(references.documents, format_.document(upcoming[i]));
  }
  if (references.documents.empty() && all_calls_vouched(probe_.target(), fault)) {
    for (size_t i = 0; i < std::min(pool_.size(), kReferences); ++i)
      references.documents.push_back(pool_[i].bytes);
  }
  return references;
}

Detour Record::detour_for(const Judgement& finding) const {
  return {.kind = finding.fault.kind,
          .function = probe_.symbols().project_frames(finding.fault.stack).at(0).function,
          .call = finding.call};
}

bool Record::step_round_leak(const Judgement& finding) {
  std::vector<Stack>& tolerated = probe_.tolerance().leaks;
  if (tolerated.size() == kProbePlaces || contains(tolerated, finding.fault.stack)) return false;
  tolerated.push_back(finding.fault.stack);
  // What still leaks from that place was handed to the harness, and needs a judgement of its own.
  signatures_.erase(finding.fault.signature());
  const Detour detour = detour_for(finding);
  if (std::ranges::none_of(detours_, [&](const Detour& one) {
        return one.kind == detour.kind && one.function == detour.function;
      }))
    detours_.push_back(detour);
  return true;
}

bool Record::step_round_crash(const Judgement& finding) {
  if (format_.has_choices(finding.fault.input)) return false;
  const Strings arbitrary = {noise(24, 2), noise(64, 3), std::string(300, 'A'), noise(1000, 4)};
  if (const int most = static_cast<int>(arbitrary.size()) - 1;
      count_failures(probe_, finding.fault, arbitrary, most) == most) {
    harness::Failure failure = finding.failure;
    failure.detail += ": the fault is the project's, but nearly every input shows it";
    throw Rejection(failure);
  }

  Strings inputs;
  for (const std::string& document : short_documents()) {
    inputs.push_back(format_.input(document));
    // Without a trailer behind it, a read past its end may show.
    if (document.size() < format_.trailer_size()) inputs.push_back(document);
  }
  Batch batch = probe_.replay(inputs);
  while (batch.fault && batch.fault->signature() != finding.fault.signature()) {
    inputs.erase(inputs.begin(), inputs.begin() + batch.runs.size() + 1);
    batch = probe_.replay(inputs);
  }
  if (!batch.fault) return false;
  Detour& detour = detours_.emplace_back(detour_for(finding));
  detour.longest = static_cast<int>(format_.document(batch.fault->input).size());
  detour.trailer = description().trailer;
  probe_.tolerance().shortest_document = detour.longest + 1;
  return true;
}

Strings Record::best_documents(size_t count, std::optional<Origin> origin) const {
  std::vector<bool> reached;
  const auto worth = [&](const Observation& one) {
    const auto fresh = std::count_if(one.features.begin(), one.features.end(), [&](uint32_t feature) {
      return feature / kProbeCountClasses >= reached.size() || !reached[feature / kProbeCountClasses];
    });
    const double cost = std::sqrt(static_cast<double>(20'000 + one.work + 20 * one.input.size()));
    return std::pair(one.accepted, (static_cast<double>(fresh) + 0.01 * one.features.size()) / cost);
  };
  // A worth only falls as more is reached, so one that still leads when brought up to date is the best.
  std::priority_queue<std::pair<std::pair<bool, double>, const Observation*>> queue;
  for (const Observation& one : observations_) {
    if (!origin || one.origin == origin) queue.emplace(worth(one), &one);
  }
  Strings documents;
  while (!queue.empty() && documents.size() < count) {
    const Observation* next = queue.top().second;
    queue.pop();
    if (const auto now = worth(*next); !queue.empty() && now < queue.top().first) {
      queue.emplace(now, next);
      continue;
    }
    add_once(documents, format_.document(next->input));
    for (const uint32_t edge : next->edges()) {
      reached.resize(std::max<size_t>(reached.size(), edge + 1));
      reached[edge] = true;
    }
  }
  return documents;
}

}  // namespace lorimer::trial

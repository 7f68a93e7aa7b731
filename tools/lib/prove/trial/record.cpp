#include "prove/trial/record.h"

#include <cmath>
#include <queue>

namespace lorimer::trial {
namespace {

/// What starting a process again is charged.
constexpr Work kRestart = kSecond / 16;
/// A sample this long may pass the trial's short time limit and still be fine.
constexpr size_t kLongSample = 8192;
constexpr size_t kReferences = 6;
/// A project may keep a few inputs that show a bug, but would have noticed this many.
constexpr size_t kTooManySamples = 5;

}  // namespace

Record::Record(Probe& probe, const seeds::Pool& pool) : probe_(probe), format_(description()) {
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
    spent += batch.work + (batch.fault->is_resource() ? kSecond / 2 : kRestart);
    inputs.erase(inputs.begin(), inputs.begin() + batch.runs.size() + 1);
    weigh(*batch.fault, inputs);
  }
  return spent;
}

void Record::weigh(const Fault& fault, const Strings& upcoming) {
  const std::string document = format_.document(fault.input);
  if (fault.is_resource() && document.size() > kLongSample) return;
  if (const auto known = signatures_.find(fault.signature()); known != signatures_.end()) {
    if (is_sample(document) && !fault.is_resource()) known->second.samples.insert(document);
    if (known->second.samples.size() < kTooManySamples) return;
    harness::Failure failure = findings_[known->second.finding].failure;
    failure.detail += ": many of the project's own samples fail so";
    throw Rejection(failure);
  }

  const Batch alone = probe_.replay({fault.input});
  if (!alone.fault && fault.is_resource()) return;
  if (!alone.fault) {
    harness::Failure failure = describe(probe_, fault);
    failure.reason = harness::Reason::kStateCarried;
    failure.detail += ": it happens after other inputs, and not when its own runs alone";
    throw Rejection(failure);
  }

  References references = {.documents = best_documents(kReferences, Origin::kPool),
                           .pristine = is_sample(document)};
  // Before any document is known to be accepted, the next in line stand in.
  if (std::none_of(observations_.begin(), observations_.end(),
                   [](const Observation& one) { return one.accepted && one.origin == Origin::kPool; })) {
    references.documents.clear();
    for (size_t i = 0; i < std::min(upcoming.size(), kReferences); ++i) {
      if (is_sample(format_.document(upcoming[i])))
        references.documents.push_back(format_.document(upcoming[i]));
    }
  }
  Judgement judgement = judge(probe_, *alone.fault, references);
  // A harness that raises doubtful alarms is worse than one with a call fewer.
  if (judgement.blame == Blame::kHarness || judgement.needs_sequence) throw Rejection(judgement.failure);
  signatures_[fault.signature()] = {findings_.size()};
  findings_.push_back(std::move(judgement));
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

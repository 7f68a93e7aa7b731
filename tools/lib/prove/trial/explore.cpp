#include "prove/trial/explore.h"

#include <future>
#include <thread>
#include <utility>

#include "prove/seeds/literals.h"

namespace lorimer::trial {
namespace {

constexpr Work kPoolBudget = kSecond;
constexpr Work kChoicesBudget = kSecond / 3;
constexpr Work kFuzzingBudget = kSecond / 4;
constexpr int kFuzzingRuns = 20'000;
constexpr int kFuzzingStarts = 4;
constexpr int kFuzzingLength = 4096;
constexpr size_t kJunkTrailers = 200;
constexpr size_t kJunkLength = 12;
constexpr size_t kTrailers = 1000;
constexpr size_t kBestDocuments = 24;
constexpr long kRoundsForMissingCalls = 3;
constexpr size_t kEnduredDocuments = 200;
constexpr Work kWorkOfARound = kSecond;
/// What a run costs beside the project's work.
constexpr Work kOverhead = kSecond / 10'000;

/// Fuzzing cannot progress if every start stalls within this many executions after the seeds.
constexpr long kProgress = 200;

}  // namespace

void Explorer::run_junk() {
  Strings inputs = {"", "q"};
  Strings documents = junk();
  append(documents,
         {std::string(1, '\0'), std::string(64, '\0'), std::string(64, '\xff'), std::string(300, 'A'),
          noise(64, 3), noise(1000, 4), "%s%s%s%n%s%s%s%s%n", record_.description().separator});
  for (const std::string& document : documents) inputs.push_back(format_.input(document));
  for (size_t i = 0; format_.trailer_size() > 0 && i < kJunkTrailers; ++i) {
    inputs.push_back(with_choices(documents[i % documents.size()]));
  }
  // A format with no samples often starts with one telling byte, or with a word that the code holds.
  for (int byte = 1; byte < UINT8_MAX; ++byte)
    inputs.push_back(format_.input(std::string(kJunkLength, static_cast<char>(byte))));
  for (const std::string& token : record_.description().tokens)
    inputs.push_back(format_.input(seeds::unescape(token) + noise(kJunkLength, 1)));
  record_.run(inputs, Origin::kMadeUp, kChoicesBudget / 2);
}

bool Explorer::run_pool(const seeds::Pool& pool, Work further_budget) {
  Strings inputs;
  for (const seeds::Candidate& candidate : pool) inputs.push_back(format_.input(candidate.bytes));
  return record_.run(inputs, Origin::kPool, kPoolBudget + further_budget) < kPoolBudget + further_budget;
}

void Explorer::run_suspects(const Strings& inputs) {
  // Each has a budget of its own, which the faults of the others cannot use up.
  for (const std::string& input : inputs) record_.run({input}, Origin::kMadeUp, kPoolBudget);
}

Strings Explorer::drawn_from(const Strings& documents) {
  const std::string& separator = record_.description().separator;
  // A call that takes a name may do nothing until it gets one that the harness gives to another call.
  const Strings names = seeds::literals_in(read_file(record_.probe().target().source()));
  Strings inputs;
  for (size_t i = 0; (format_.trailer_size() > 0 || !separator.empty()) && i < kTrailers; ++i) {
    // Half the trailers go to the first few documents, which reach most.
    const size_t among = i % 2 == 0 ? documents.size() : std::min<size_t>(documents.size(), 4);
    std::string document = documents[random_() % among];
    if (!separator.empty() && i % 4 != 0) {
      const Strings& seconds = i % 4 == 2 && !names.empty() ? names : documents;
      const std::string& second = seconds[random_() % seconds.size()];
      document += separator + (i % 8 == 1 ? document : second);
    }
    inputs.push_back(with_choices(document));
  }
  return inputs;
}

void Explorer::run_choices(Origin origin) {
  const Strings documents = record_.best_documents(kBestDocuments, origin);
  if (documents.empty()) return;
  record_.run(drawn_from(documents), origin, origin == Origin::kPool ? kChoicesBudget : kChoicesBudget / 2);
  if (origin != Origin::kPool) return;

  Strings inputs;
  for (const std::string& document : documents) {
    const size_t size = document.size();
    for (const size_t kept : {size - 1, size / 2, size / 5, size_t{1}}) {
      inputs.push_back(format_.input(document.substr(0, kept)));
    }
  }
  record_.run(inputs, Origin::kMadeUp, kChoicesBudget / 3);
}

void Explorer::run_pool_with_choices(const seeds::Pool& pool) {
  const std::string& separator = record_.description().separator;
  if (pool.empty() || (format_.trailer_size() == 0 && separator.empty())) return;
  const Strings best = record_.best_documents(kBestDocuments / 2, Origin::kPool);
  Strings inputs;
  for (size_t i = 0; i < std::max(2 * pool.size(), kTrailers / 2); ++i) {
    const std::string& document = pool[i % pool.size()].bytes;
    // The second of two documents may be of another kind, such as a path into the first.
    const bool second = !separator.empty() && !best.empty() && (i + i / pool.size()) % 2 == 0;
    inputs.push_back(
        with_choices(second ? join({best[random_() % best.size()], document}, separator) : document));
  }
  record_.run(inputs, Origin::kPool, kChoicesBudget);
}

void Explorer::run_for_missing_calls() {
  std::vector<const Observation*> accepted;
  for (const Observation& one : record_.observations()) {
    if (one.accepted && !format_.has_choices(one.input)) accepted.push_back(&one);
  }
  std::ranges::stable_sort(accepted, {}, &Observation::work);
  Strings documents;
  for (size_t i = 0; i < std::min(accepted.size(), kBestDocuments / 2); ++i)
    documents.push_back(format_.document(accepted[i]->input));

  const auto missing = [&] {
    return std::ranges::count_if(record_.probe().target().sites(), [&](const Site& site) {
      return site.project && !record_.ever_called(site.function);
    });
  };
  for (long before = missing(), round = 0;
       before > 0 && round < kRoundsForMissingCalls && !documents.empty() && format_.trailer_size() > 0;
       ++round) {
    Strings inputs;
    for (size_t i = 0; i < kTrailers; ++i) inputs.push_back(with_choices(documents[i % documents.size()]));
    record_.run(inputs, Origin::kFuzzing, kChoicesBudget / 2);
    if (std::exchange(before, missing()) == missing()) break;
  }
}

void Explorer::fuzz(const Strings& seeds, const Path& dictionary) {
  fuzz(seeds, dictionary, kFuzzingBudget, kFuzzingRuns);
}

void Explorer::endure(const Strings& seeds, const Path& dictionary, Work budget) {
  // Most of the trailers run beside libFuzzer. The rest wait for the documents that it finds.
  const Work rest = budget / 8;
  Explorer other(record_, static_cast<long>(random_()));
  Probe probe = record_.probe().beside();
  std::packaged_task<std::vector<Strings>(const std::stop_token&)> scouting(
      [&, known = record_.best_documents(kEnduredDocuments)](const std::stop_token& stop) {
        return other.scout(probe, known, budget / 2 - rest, stop);
      });
  std::future<std::vector<Strings>> failed = scouting.get_future();
  const std::jthread thread(std::move(scouting));
  fuzz(seeds, dictionary, budget / 2, budget / 2 / kOverhead);
  for (const Strings& inputs : failed.get()) record_.run(inputs, std::nullopt, kWorkOfARound);

  const Strings documents = record_.best_documents(kEnduredDocuments);
  for (Work spent = 0; spent < rest && !documents.empty();)
    spent += record_.run(drawn_from(documents), std::nullopt, rest - spent) + kTrailers * kOverhead;
}

std::vector<Strings> Explorer::scout(Probe& probe, const Strings& documents, Work budget,
                                     const std::stop_token& stop) {
  std::vector<Strings> failed;
  for (Work spent = 0; spent < budget && !documents.empty() && !stop.stop_requested();) {
    const Strings inputs = drawn_from(documents);
    const Batch batch = probe.replay(inputs, kWorkOfARound);
    if (batch.fault) failed.push_back(inputs);
    spent += (batch.fault ? kWorkOfARound : batch.work) + kTrailers * kOverhead;
  }
  return failed;
}

void Explorer::fuzz(const Strings& seeds, const Path& dictionary, Work budget, Work runs) {
  const Path& folder = record_.probe().target().folder();
  const int stated_length = record_.description().max_len;
  const size_t length = stated_length > 0 ? std::min(stated_length, kFuzzingLength) : kFuzzingLength;
  fs::create_directories(folder / "found");
  // The length of its own path would move the heap, and so change what is found.
  write_file(folder / "words", read_file(dictionary));
  long started_from = 0;
  Strings starts = seeds;
  starts.push_back(format_.input("junk"));
  for (const std::string& seed : starts) {
    if (seed.size() <= length) write_file(folder / "start" / fmt::format("{:04}", started_from++), seed);
  }

  int quick_stalls = 0;
  for (Work start = 0, spent = 0; start < kFuzzingStarts && spent < budget; ++start) {
    Strings arguments = {fmt::format("-seed={}", 1 + random_() % INT32_MAX),
                         fmt::format("-runs={}", runs),
                         fmt::format("-max_len={}", length),
                         "-len_control=20",
                         "found",
                         "start"};
    if (fs::file_size(dictionary) > 0) arguments.emplace_back("-dict=words");
    const Batch batch = record_.probe().fuzz(arguments, budget - spent);
    if (!batch.fault) break;
    spent += batch.work;
    record_.weigh(*batch.fault);
    if (!batch.fault->is_resource()) continue;
    if (batch.executions > started_from + kProgress) break;
    if (++quick_stalls < kFuzzingStarts) continue;
    harness::Failure failure = describe(record_.probe(), *batch.fault);
    failure.detail +=
        fmt::format(": each of {} fuzzing runs stalled within {} executions", quick_stalls, kProgress);
    throw Rejection(failure);
  }

  Strings found;
  for (const Path& file : files_below(folder / "found")) found.push_back(read_file(file));
  record_.run(found, Origin::kFuzzing, budget);
}

}  // namespace lorimer::trial

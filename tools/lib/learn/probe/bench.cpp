#include "learn/probe/bench.h"

#include <cmath>

#include "learn/program/scaffolding.h"

namespace lorimer::probe {
namespace {

constexpr size_t kTrailer = program::kLongestTrailer;
constexpr Work kWorkOfAJob = kSecond / 400;
constexpr Work kWorkOfAFault = kSecond / 250;
constexpr Work kWorkOfARun = kSecond / 20'000;
constexpr size_t kMostDocuments = 8;
constexpr size_t kFewestDocuments = 4;
/// What one round over the documents may cost, unless the first alone costs more.
constexpr Work kWorkOfARound = kSecond / 60;
constexpr size_t kVariedInputs = 14;
constexpr size_t kScreenedAtOnce = 150;
constexpr int kFaultsSeen = 4;

const Strings& junk() {
  // The first two are of one length.
  static const Strings all = {"q\xb7\x01 junk, \xfe\x80", "Zw0\x9c\x05\x11~ab\x02\xe1.", "q", ""};
  return all;
}

/// The function whose product was not released, or whose output had too little room.
std::string doubted_by(const executor::Run& run) {
  if (!run.fault) return "";
  if (!run.fault->giver.empty() &&
      (run.fault->cause == executor::Cause::kLeak || run.fault->cause == executor::Cause::kReleased))
    return run.fault->giver;
  return run.fault->own_memory && has_text(run.fault->headline, "WRITE") ? run.fault->function : "";
}

}  // namespace

bool mentions_second(const program::Program& program) {
  const std::function<bool(const program::Statement&)> has = [&](const program::Statement& one) {
    return contracts::mentions(one.value, "fuzz_second") || std::ranges::any_of(one.body, has) ||
           std::ranges::any_of(one.otherwise, has);
  };
  return std::ranges::any_of(program.routines,
                             [&](const auto& routine) { return std::ranges::any_of(routine.body, has); });
}

Edges united(const Edges& left, const Edges& right) {
  Edges all;
  std::ranges::set_union(left, right, std::back_inserter(all));
  return all;
}

int fresh_among(const Edges& edges, const Edges& known) {
  return static_cast<int>(united(edges, known).size() - known.size());
}

int Reading::sensitivity() const {
  std::optional<Edges> common;
  Edges all;
  for (size_t i = 0; i < runs.size(); ++i) {
    if (document_of(inputs[i]).size() < 2 || has_choices(inputs[i]) || i == 0) continue;
    Edges both;
    std::ranges::set_intersection(common.value_or(runs[i].edges), runs[i].edges, std::back_inserter(both));
    common = both;
    all = united(all, runs[i].edges);
  }
  return static_cast<int>(all.size() - common.value_or(Edges()).size());
}

bool Reading::looks_at_content() const {
  std::vector<uint64_t> compared;
  for (size_t i = 1; i < runs.size(); ++i) {
    if (is_junk(inputs[i]) && document_of(inputs[i]).size() > 1)
      compared.push_back(runs[i].compared + runs[i].work);
  }
  return sensitivity() > 0 || (compared.size() > 1 && compared[0] != compared[1]);
}

bool Reading::lets_a_document_through() const {
  for (size_t i = 0; i < runs.size(); ++i) {
    if (!runs[i].fault && !is_junk(inputs[i])) return true;
  }
  return false;
}

int Reading::calls_of(const std::string& function) const {
  int count = 0;
  for (const executor::Run& run : runs)
    count += static_cast<int>(std::ranges::count(run.calls, function, &executor::Called::function));
  return count;
}

bool Reading::has_result(const std::string& function, const std::function<bool(long)>& test) const {
  return std::ranges::any_of(runs, [&](const executor::Run& run) {
    return std::ranges::any_of(run.calls, [&](const executor::Called& call) {
      return call.function == function && test(call.result);
    });
  });
}

int Reading::accepted() const {
  return static_cast<int>(std::ranges::count_if(runs, &executor::Run::accepted));
}

std::string input_of(const std::string& document, const std::string& trailer) {
  return document + trailer + std::string(kTrailer - trailer.size(), '\0');
}

std::string document_of(const std::string& input) {
  return input.substr(0, input.size() - kTrailer);
}

bool has_choices(const std::string& input) {
  return input.find_first_not_of('\0', input.size() - kTrailer) != std::string::npos;
}

bool is_junk(const std::string& input) {
  return contains(junk(), document_of(input));
}

Bench::Bench(const contracts::Api& api, executor::Executor& executor, contracts::Contracts contracts,
             std::vector<std::string_view> pool)
    : api(api), contracts(std::move(contracts)), executor_(executor), pool_(std::move(pool)) {
  for (const std::string_view document : pool_) {
    if (documents.size() < kFewestDocuments && document.size() < 1 << 14) documents.emplace_back(document);
  }
}

Reading Bench::read(const program::Program& program, const Strings& inputs, executor::Limits limits) {
  limits.leaking = leaking;
  limits.keep_outputs = keep_outputs;
  Reading reading;
  try {
    reading.runs = executor_.run(program, inputs, limits);
  } catch (const Error& invalid) {
    if (!has_text(invalid.what(), "a program ")) throw;
    reading.unfit = {"", 0, invalid.what()};
  }
  reading.inputs.assign(inputs.begin(), inputs.begin() + reading.runs.size());
  spent += kWorkOfAJob;
  for (const executor::Run& run : reading.runs) {
    spent += run.work + kWorkOfARun + (run.fault ? kWorkOfAFault : 0);
    // A loop without comparisons is only ended by the clock.
    if (run.fault && run.fault->cause == executor::Cause::kHang && run.work < limits.input) spent += kSecond;
    if (!run.fault || run.fault->cause == executor::Cause::kLeak)
      reading.edges = united(reading.edges, run.edges);
  }
  return reading;
}

Reading Bench::read(const Protocol& protocol, const protocol::Focus* focus, const Strings& inputs,
                    executor::Limits limits) {
  try {
    return read(protocol::compose(api, contracts, protocol, focus), inputs, std::move(limits));
  } catch (const protocol::Unfit& unfit) {
    return {.unfit = unfit};
  }
}

Reading Bench::read(const Protocol& protocol, const protocol::Focus* focus, bool varied) {
  program::Program program;
  try {
    program = protocol::compose(api, contracts, protocol, focus);
  } catch (const protocol::Unfit& unfit) {
    spent += kWorkOfAJob / 10;
    return {.unfit = unfit};
  }
  Strings all = witnesses;
  append(all, documents);
  // The first run may initialise things, so it says nothing of its document.
  Strings inputs = {input_of(junk()[0])};
  for (const std::string& document : all) inputs.push_back(input_of(document));
  for (const std::string& document : junk()) inputs.push_back(input_of(document));
  const bool second = mentions_second(program);
  if (varied && (second || program::trailer_for(program) > 0)) {
    all.resize(std::min<size_t>(all.size(), 3));
    random.seed(1);
    append(inputs, varied_inputs(kVariedInputs, all, second));
  }
  executor::Limits limits = {.budget = kSecond / 5, .input = kSecond / 5, .faults = kFaultsSeen};
  Reading reading = read(program, inputs, limits);
  // What fails on junk must not use up the faults before the choices have been tried.
  for (size_t i = 0; i < reading.runs.size(); ++i)
    limits.faults += reading.runs[i].fault && is_junk(inputs[i]) ? 1 : 0;

  const bool was_cut_short =
      limits.faults > kFaultsSeen && reading.runs.size() < inputs.size() && reading.runs.back().fault;
  return was_cut_short && reading.lets_a_document_through() ? read(program, inputs, limits) : reading;
}

Strings Bench::varied_inputs(size_t count, const Strings& among, bool with_second) {
  Strings inputs;
  for (size_t i = 0; i < count; ++i) {
    std::string document = among.empty() ? junk()[0] : among[i % among.size()];
    if (with_second && i % 3 != 0) {
      document += program::kSeparator;
      if (i % 6 == 2 && !among.empty()) {
        document += among[random() % among.size()];
      } else if (i % 3 == 2 && !pool_.empty()) {
        document += pool_[random() % pool_.size()].substr(0, 1024);
      } else {
        document += junk()[random() % junk().size()];
      }
    }
    // Dense trailers reach every case. Sparse ones try a few choices while the rest let the document through.
    const uint64_t one_in = std::array{1, 1, 2, 5}[random() % 4];
    std::string trailer(kTrailer, '\0');
    for (char& choice : trailer) choice = random() % one_in == 0 ? static_cast<char>(random()) : '\0';
    inputs.push_back(input_of(document, trailer));
  }
  return inputs;
}

Strings Bench::screen(const Protocol& protocol, Work budget) {
  const protocol::Focus pinned;
  program::Program program;
  try {
    program = protocol::compose(api, contracts, protocol, &pinned);
  } catch (const protocol::Unfit&) {
    return {};
  }
  Strings doubted;
  std::vector<std::pair<std::string, executor::Run>> seen;
  std::vector<std::pair<std::string, Edges>> nulls;
  const Work end = spent + budget;
  for (size_t next = 0; next < pool_.size() && spent < end;) {
    Strings inputs = {input_of(junk()[0])};
    for (size_t i = 0; next == 0 && i < documents.size(); ++i) inputs.push_back(input_of(documents[i]));
    const size_t known = inputs.size();
    for (size_t i = next; i < std::min(pool_.size(), next + kScreenedAtOnce); ++i)
      inputs.push_back(input_of(std::string(pool_[i])));
    Reading reading =
        read(program, inputs,
             {.budget = end - spent, .input = std::max(budget / 3, kSecond / 10), .faults = 2 * kFaultsSeen});
    if (reading.runs.size() <= known && next > 0) break;
    next += std::max(reading.runs.size(), known + 1) - known;
    for (size_t i = 1; i < reading.runs.size(); ++i) {
      if (const std::string function = doubted_by(reading.runs[i]);
          !function.empty() && !contains(doubted, function)) {
        doubted.push_back(function);
        add_once(witnesses, document_of(inputs[i]));
      }
      executor::Run& run = reading.runs[i];
      if (!run.fault) {
        seen.emplace_back(document_of(inputs[i]), std::move(run));
      } else if (run.fault->cause == executor::Cause::kNull) {
        nulls.emplace_back(document_of(inputs[i]), run.edges);
      }
    }
  }
  Strings best;
  Edges reached;
  for (Work cost = 0; best.size() < kMostDocuments && !seen.empty();) {
    const auto worth = [&](const auto& entry) {
      const executor::Run& run = entry.second;
      if (!best.empty() && cost + run.work > kWorkOfARound) return 0.0;
      return fresh_among(run.edges, reached) * (run.accepted ? 2 : 1) /
             std::pow(static_cast<double>(50'000 + run.work + 10 * entry.first.size()), 0.25);
    };
    const auto leader = std::ranges::max_element(seen, {}, worth);
    if (worth(*leader) == 0) break;
    best.push_back(leader->first);
    reached = united(reached, leader->second.edges);
    cost += leader->second.work;
  }
  // Where little depends on the document yet, the likeliest ones may matter later.
  for (const auto& [document, run] : seen) {
    if (best.size() < kFewestDocuments && run.work < kWorkOfARound / kMostDocuments) add_once(best, document);
  }
  documents = best;
  stranded.clear();
  for (const auto& [document, edges] : nulls) {
    if (stranded.size() < kFewestDocuments && fresh_among(edges, reached) > 0) stranded.push_back(document);
  }
  return doubted;
}

}  // namespace lorimer::probe

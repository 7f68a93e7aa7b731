#include "measure/mutation/desk.h"

#include <utility>

#include "base/text.h"
#include "measure/mutation/codec.h"

namespace lorimer::mutation {
namespace {

/// Models add and drop white space at the ends, which alone is no mutation.
bool is_echo(const Question& question, const std::string& replacement) {
  return trim(encode(replacement, question.encoding)) == trim(encode(question.window, question.encoding));
}

void count_cost(Figures& figures, const model::Usage& usage) {
  figures.usage += usage;
  figures.mean_latency = figures.usage.seconds / static_cast<double>(figures.usage.requests);
  figures.longest_latency = std::max(figures.longest_latency, usage.seconds);
}

}  // namespace

void Desk::post(Fuzzer fuzzer, Question question) {
  ++figures.questions;
  std::deque<Question>& questions = waiting_[fuzzer];
  if (questions.size() == kMaxWaiting) {
    questions.pop_front();
    ++figures.dropped_questions;
  }
  questions.push_back(std::move(question));
}

void Desk::credit(const Tally& tally) {
  figures.executions += tally.executions;
  figures.new_entries += tally.new_entries;
  figures.new_edge_entries += tally.new_edge_entries;
}

Desk::Job Desk::take_job() {
  auto next = waiting_.upper_bound(last_served_);
  if (next == waiting_.end()) next = waiting_.begin();
  Job job = {next->first, std::move(next->second.back())};
  next->second.pop_back();
  if (next->second.empty()) waiting_.erase(next);
  last_served_ = job.fuzzer;
  return job;
}

std::optional<Answer> Desk::judge(const Job& job, const model::Reply& reply) {
  ++figures.requests;
  if (reply.usage.requests == 0) {
    ++figures.failures;
    figures.last_failure = reply.problem;
    return std::nullopt;
  }
  count_cost(figures, reply.usage);
  const auto replacement = reply.ok() ? decode(reply.text, job.question.encoding) : std::nullopt;
  if (!replacement) {
    ++figures.bad_replies;
  } else if (is_echo(job.question, *replacement)) {
    ++figures.echoes;
  } else if (is_repeat(job, *replacement)) {
    ++figures.repeats;
  } else {
    return Answer{job.question, static_cast<uint32_t>(++figures.valid_replies), *replacement};
  }
  return std::nullopt;
}

// The same bytes are a new input for another fuzzer, and in the place of another window.
bool Desk::is_repeat(const Job& job, const std::string& replacement) {
  const std::string place = job.question.whole ? "" : job.question.window;
  const size_t hash = std::hash<std::string>()(fmt::format("{} {} {}", job.fuzzer, place, replacement));
  return std::exchange(seen_[hash % seen_.size()], hash) == hash;
}

}  // namespace lorimer::mutation

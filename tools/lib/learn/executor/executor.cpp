#include "learn/executor/executor.h"

#include <cstring>

#include "learn/executor/build.h"
#include "learn/executor/channel.h"
#include "learn/executor/lowering.h"
#include "learn/program/scaffolding.h"
#include "learn/program/validate.h"

namespace lorimer::executor {
namespace {

static_assert(static_cast<int>(Cause::kSideEffect) == kCauseSideEffect);
static_assert(program::kMostArguments + program::kMostFurtherArguments <= kExecutorArguments);
static_assert(sizeof(ExecutorJob) % 8 == 0);

/// Appends the items to the job.
template <class Items>
ExecutorList put(std::string& job, const Items& items) {
  job.resize((job.size() + 7) / 8 * 8);
  const ExecutorList list = {static_cast<uint32_t>(job.size()), static_cast<uint32_t>(items.size())};
  job.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(typename Items::value_type));
  return list;
}

/// Takes the items from the front of the bytes.
template <class T>
std::vector<T> take(std::string_view& bytes, size_t count) {
  if (count > bytes.size() / sizeof(T)) throw Error("the executor's answer is cut short");
  std::vector<T> items(count);
  std::copy_n(bytes.data(), count * sizeof(T), reinterpret_cast<char*>(items.data()));
  bytes.remove_prefix(count * sizeof(T));
  return items;
}

/// What the program's own harness would be given. An input too short for a trailer is all document.
std::string with_trailer(const std::string& input, size_t trailer) {
  constexpr size_t kLongest = program::kLongestTrailer;
  return input.size() < kLongest ? input + std::string(trailer, '\0')
                                 : input.substr(0, input.size() - kLongest + trailer);
}

}  // namespace

class Executor::Server {
 public:
  Server(const project::Layout& layout, facts::Facts facts)
      : facts_(std::move(facts)),
        typing_(facts_),
        thunks_(build(layout, typing_)),
        channel_(executable_of(layout)) {
    receive_size();
    for (size_t index = 0; index < thunks_.size(); ++index) {
      if (!thunks_[index].dropped) numbers_.emplace(thunks_[index].name, index);
    }
  }

  std::vector<Run> run(const program::Program& program, const Strings& inputs, const Limits& limits) {
    if (const std::string breach = program::first_breach(program, typing_); !breach.empty())
      throw Error("a program is not valid: {}", breach);
    channel_.send(job_for(program, inputs, limits));
    const std::string answer = channel_.receive(receive_size());
    std::vector<Run> runs;
    for (std::string_view rest = answer; !rest.empty();) {
      runs.push_back(read_run(rest));
      take<char>(rest, rest.size() % 8);
    }
    return runs;
  }

 private:
  size_t receive_size() {
    const std::string bytes = channel_.receive(sizeof(uint64_t));
    std::string_view view = bytes;
    return take<uint64_t>(view, 1)[0];
  }

  std::string job_for(const program::Program& program, const Strings& inputs, const Limits& limits) const {
    const Lowered lowered = lower(program, typing_, numbers_);
    const std::vector<bool> parts = program::parts_of(program);
    std::vector<uint32_t> leaking;
    for (const std::string& function : limits.leaking) {
      if (const auto found = numbers_.find(function); found != numbers_.end())
        leaking.push_back(found->second);
    }
    std::string job = std::string(sizeof(ExecutorJob), '\0') + lowered.texts;
    ExecutorJob header = {.budget = limits.budget,
                          .work_limit = limits.input,
                          .fault_limit = static_cast<uint32_t>(limits.faults),
                          .keep_outputs = limits.keep_outputs,
                          .trailer = static_cast<uint32_t>(program::trailer_for(program)),
                          .shared = lowered.shared,
                          .nodes = put(job, lowered.nodes),
                          .routines = put(job, lowered.routines),
                          .callbacks = put(job, lowered.callbacks),
                          .parts = put(job, std::vector<uint8_t>(parts.begin(), parts.end())),
                          .leaking = put(job, leaking)};
    std::vector<ExecutorList> lists;
    lists.reserve(inputs.size());
    for (const std::string& input : inputs) lists.push_back(put(job, with_trailer(input, header.trailer)));
    header.inputs = put(job, lists);
    header.size = job.size();
    if (job.size() > kExecutorJobSize) throw Error("the inputs of one job come to over 1 GB");
    std::memcpy(job.data(), &header, sizeof header);
    return job;
  }

  std::string name_of_thunk(int32_t number) const {
    return number == kNobody ? "" : number == kTheProgram ? "free" : thunks_.at(number).name;
  }

  Fault read_fault(const ExecutorFault& raw) const {
    Fault fault = {.cause = static_cast<Cause>(raw.cause),
                   .headline = {raw.headline, strnlen(raw.headline, sizeof raw.headline)},
                   .function = name_of_thunk(raw.function),
                   .in_program = raw.in_program != 0,
                   .own_memory = raw.own_memory != 0,
                   .argument = static_cast<int>(raw.argument),
                   .releaser = name_of_thunk(raw.releaser),
                   .giver = name_of_thunk(raw.giver)};
    fault.signature = raw.place[0] != 0
                          ? fmt::format("{} at {:x} {:x}", name_of(fault.cause), raw.place[0], raw.place[1])
                          : fmt::format("{} {} {}", name_of(fault.cause), fault.in_program ? "after" : "in",
                                        fault.function);
    return fault;
  }

  Run read_run(std::string_view& bytes) const {
    const ExecutorRun raw = take<ExecutorRun>(bytes, 1)[0];
    std::string_view rest = bytes.substr(0, raw.size - sizeof raw);
    bytes.remove_prefix(rest.size());
    Run run = {.accepted = raw.accepted != 0, .work = raw.work, .compared = raw.compared};
    for (const ExecutorCall& call : take<ExecutorCall>(rest, raw.calls))
      run.calls.push_back({name_of_thunk(call.function), call.result, call.returned != 0});
    run.edges = take<uint32_t>(rest, raw.edges);
    run.written = take<int64_t>(rest, raw.rooms);
    for (uint32_t i = 0; i < raw.outputs; ++i) {
      const std::vector<char> output = take<char>(rest, take<uint32_t>(rest, 1)[0]);
      run.outputs.emplace_back(output.begin(), output.end());
    }
    if (raw.faulted != 0) run.fault = read_fault(raw.fault);
    return run;
  }

  facts::Facts facts_;
  program::Typing typing_;
  std::vector<Thunk> thunks_;
  ThunkNumbers numbers_;
  Channel channel_;
};

Strings build_executor(const project::Layout& layout, const facts::Facts& facts) {
  Strings dropped;
  for (const Thunk& thunk : build(layout, program::Typing(facts))) {
    if (thunk.dropped) dropped.push_back(thunk.name);
  }
  return dropped;
}

Executor::Executor(const project::Layout& layout, const facts::Facts& facts)
    : server_(std::make_unique<Server>(layout, facts)) {}

Executor::~Executor() = default;

std::vector<Run> Executor::run(const program::Program& program, const Strings& inputs, const Limits& limits) {
  return server_->run(program, inputs, limits);
}

}  // namespace lorimer::executor

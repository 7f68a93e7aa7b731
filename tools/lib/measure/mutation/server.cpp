#include "measure/mutation/server.h"

#include <poll.h>

#include "measure/mutation/codec.h"

namespace lorimer::mutation {
namespace {

using Clock = std::chrono::steady_clock;

/// Well below the usual limit on open files.
constexpr size_t kMaxFuzzers = 512;
/// Taken from one fuzzer before the next has its turn.
constexpr size_t kMessagesInTurn = 4 * kMaxWaiting;
constexpr int kPollMilliseconds = 100;
constexpr std::chrono::seconds kSaveInterval(5);

/// For one order.
constexpr size_t kGenerated = 48;
constexpr size_t kMutated = 48;

std::map<std::string, maker::Maker> built(const std::map<std::string, Path>& sources) {
  std::map<std::string, maker::Maker> makers;
  for (const auto& [name, file] : sources) {
    const std::string code = read_file(file);
    try {
      makers.try_emplace(name, code);
    } catch (const Error& error) {
      throw Error("{}: {}", file.string(), error.what());
    }
  }
  return makers;
}

}  // namespace

Server::Server(const std::optional<model::Profile>& profile, ServerOptions options)
    : options_(std::move(options)),
      client_(profile.value_or(model::Profile())),
      makers_(built(options_.makers)),
      desk_(load_figures(options_.figures)),
      listener_(Socket::listen_at(options_.socket)) {
  if (profile) desk_.figures.model = profile->model;
  start_thread(&Server::serve_sockets);
  start_thread(&Server::run_makers);
  for (int count = 0; profile && count < profile->parallel; ++count) start_thread(&Server::ask_model);
}

Figures Server::figures() const {
  const std::lock_guard lock(mutex_);
  return desk_.figures;
}

std::optional<std::string> Server::fault() const {
  const std::lock_guard lock(mutex_);
  return fault_;
}

void Server::stop() {
  {
    const std::lock_guard lock(mutex_);
    if (std::exchange(stopping_, true)) return;
  }
  client_.cancel();
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
  fuzzers_.clear();
  std::error_code ignored;
  fs::remove(options_.socket, ignored);
}

void Server::start_thread(void (Server::*job)()) {
  threads_.emplace_back([this, job] {
    try {
      (this->*job)();
    } catch (const std::exception& error) {
      const std::lock_guard lock(mutex_);
      fault_ = desk_.figures.last_failure = error.what();
    }
  });
}

void Server::serve_sockets() {
  Clock::time_point saved;
  for (bool last_round = false; !last_round;) {
    wait_for_sockets();
    {
      const std::lock_guard lock(mutex_);
      last_round = stopping_;
      admit_fuzzers();
      for (auto& [fuzzer, socket] : fuzzers_) read_from(fuzzer, socket);
      std::erase_if(fuzzers_, [](const auto& entry) { return !entry.second.is_open(); });
    }
    changed_.notify_all();
    if (!options_.figures.empty() && (last_round || Clock::now() - saved > kSaveInterval)) {
      save_figures(options_.figures, figures());
      saved = Clock::now();
    }
  }
}

// Needs no lock: only this thread changes the sockets.
void Server::wait_for_sockets() {
  std::vector<pollfd> watched = {{listener_.descriptor(), POLLIN}};
  for (const auto& [fuzzer, socket] : fuzzers_) watched.push_back({socket.descriptor(), POLLIN});
  poll(watched.data(), watched.size(), kPollMilliseconds);
}

void Server::admit_fuzzers() {
  for (Socket caller = listener_.accept(); caller.is_open(); caller = listener_.accept()) {
    if (fuzzers_.size() < kMaxFuzzers) fuzzers_.emplace(desk_.figures.connections++, std::move(caller));
  }
}

void Server::read_from(Desk::Fuzzer fuzzer, Socket& socket) {
  for (size_t count = 0; count < kMessagesInTurn; ++count) {
    std::optional<Message> message = socket.receive();
    if (!message) break;
    if (auto* const question = std::get_if<Question>(&*message)) {
      desk_.post(fuzzer, std::move(*question));
    } else if (auto* const order = std::get_if<Order>(&*message);
               order != nullptr && makers_.contains(order->maker)) {
      ++desk_.figures.questions;
      if (!orders_.insert_or_assign(fuzzer, std::move(*order)).second) ++desk_.figures.dropped_questions;
    } else if (const auto* const tally = std::get_if<Tally>(&*message)) {
      desk_.credit(*tally);
    } else {
      ++desk_.figures.refused_messages;
    }
  }
  if (socket.closed_for_nonsense()) ++desk_.figures.refused_messages;
  if (!socket.is_open()) desk_.forget(fuzzer);
}

bool Server::within_budget() const {
  return options_.budget == 0 || desk_.figures.usage.tokens() < options_.budget;
}

void Server::ask_model() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return stopping_ || (desk_.has_job() && within_budget()); });
    if (stopping_) return;
    const Desk::Job job = desk_.take_job();
    lock.unlock();
    const model::Reply reply = client_.ask(request_for(job.question));
    lock.lock();
    if (stopping_) return;
    if (const std::optional<Answer> answer = desk_.judge(job, reply)) {
      const auto fuzzer = fuzzers_.find(job.fuzzer);
      if (fuzzer == fuzzers_.end() || !fuzzer->second.send(*answer)) ++desk_.figures.undelivered;
    }
  }
}

void Server::run_makers() {
  std::unique_lock lock(mutex_);
  for (Desk::Fuzzer last = -1;;) {
    changed_.wait(lock, [this] { return stopping_ || !orders_.empty(); });
    if (stopping_) return;
    const auto next = orders_.upper_bound(last);
    const auto job = orders_.extract(next == orders_.end() ? orders_.begin() : next);
    const Order& order = job.mapped();
    last = job.key();
    Figures& figures = desk_.figures;
    const auto seed = static_cast<unsigned>(++figures.requests + options_.seed);
    lock.unlock();
    maker::Output output = makers_.at(order.maker).make(kGenerated, kMutated, {order.document}, seed);
    lock.lock();
    figures.model_cpu_seconds += output.cpu_seconds;
    ++(output.problem.empty() ? figures.valid_replies : figures.failures);
    if (!output.problem.empty())
      figures.last_failure = fmt::format("the maker {}: {}", order.maker, output.problem);
    const auto fuzzer = fuzzers_.find(last);
    output.documents.emplace_back();
    bool is_heard = fuzzer != fuzzers_.end();
    for (const std::string& document : output.documents) {
      // The socket holds only some of them, and the fuzzer is reading.
      is_heard = is_heard && fuzzer->second.is_ready(Socket::kToSend, kPollMilliseconds) &&
                 fuzzer->second.send(Made{static_cast<uint32_t>(figures.valid_replies), document});
      if (!is_heard && !document.empty()) ++figures.undelivered;
    }
  }
}

}  // namespace lorimer::mutation

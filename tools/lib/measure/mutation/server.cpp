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

}  // namespace

Server::Server(const model::Profile& profile, ServerOptions options)
    : options_(std::move(options)),
      client_(profile),
      desk_(load_figures(options_.figures)),
      listener_(Socket::listen_at(options_.socket)) {
  desk_.figures.model = profile.model;
  start_thread(&Server::serve_sockets);
  for (int count = 0; count < profile.parallel; ++count) start_thread(&Server::ask_model);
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

}  // namespace lorimer::mutation

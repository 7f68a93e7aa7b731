// Takes questions from any number of fuzzers, asks the model or a maker, and sends the answers back. A
// fuzzer's list of ready answers is its socket's buffer, which the kernel bounds.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "measure/mutation/desk.h"
#include "measure/mutation/socket.h"
#include "prove/maker/maker.h"
#include "write/model/client.h"

namespace lorimer::mutation {

struct ServerOptions {
  Path socket;
  /// If given, rewritten every few seconds. The counts go on from what the file holds.
  Path figures;
  /// Tokens after which the model is asked no more; 0 for no limit.
  long budget = 0;
  /// Their C files, by the names that fuzzers ask for.
  std::map<std::string, Path> makers;
  long seed = 0;
};

/// Serves on threads of its own from the moment that it is made.
class Server {
 public:
  /// Without a profile it serves only makers.
  Server(const std::optional<model::Profile>& profile, ServerOptions options);
  ~Server() { stop(); }

  Figures figures() const;
  /// Why the server has given up, if it has: the model refuses for good, or the figures cannot be written.
  std::optional<std::string> fault() const;
  /// Takes what the fuzzers have still sent, and writes the figures a last time.
  void stop();

 private:
  void start_thread(void (Server::*job)());
  void serve_sockets();
  void wait_for_sockets();
  void admit_fuzzers();
  void read_from(Desk::Fuzzer fuzzer, Socket& socket);
  void ask_model();
  void run_makers();
  bool within_budget() const;

  const ServerOptions options_;
  model::Client client_;
  const std::map<std::string, maker::Maker> makers_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Desk desk_;
  const Socket listener_;
  std::map<Desk::Fuzzer, Socket> fuzzers_;
  /// The newest of each fuzzer.
  std::map<Desk::Fuzzer, Order> orders_;
  bool stopping_ = false;
  std::optional<std::string> fault_;
  std::vector<std::thread> threads_;
};

}  // namespace lorimer::mutation

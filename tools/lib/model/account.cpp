#include "model/account.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>
#include <thread>

#include "base/json.h"
#include "base/text.h"

namespace lorimer::model {

class FileLock {
 public:
  explicit FileLock(const Path& file) : file_(file) {
    fs::create_directories(file.parent_path());
    descriptor_ = open(file.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666);
    if (descriptor_ < 0) throw Error("{}: cannot open: {}", file.string(), std::strerror(errno));
  }
  ~FileLock() { close(descriptor_); }
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  void take() const { lock(LOCK_EX); }
  bool try_to_take() const { return lock(LOCK_EX | LOCK_NB); }

 private:
  bool lock(int how) const {
    if (TEMP_FAILURE_RETRY(flock(descriptor_, how)) == 0) return true;
    if (errno != EWOULDBLOCK) throw Error("{}: cannot lock: {}", file_.string(), std::strerror(errno));
    return false;
  }

  Path file_;
  int descriptor_ = -1;
};

namespace {

struct Ledger {
  std::map<std::string, Usage> stages;
  LORIMER_FIELDS(stages)
};

/// The question is kept so that one can read what was sent, and so that equal fingerprints do no harm.
struct CacheEntry {
  std::string question;
  Reply reply;
  LORIMER_FIELDS(question, reply)
};

}  // namespace

std::map<std::string, Usage> Account::usage() const {
  return (fs::exists(usage_file()) ? load<Ledger>(usage_file()) : Ledger{}).stages;
}

Usage Account::total() const {
  Usage sum;
  for (const auto& [stage, spent] : usage()) sum += spent;
  return sum;
}

bool Account::affords(long tokens) const {
  return budget_ == 0 || total().tokens() + tokens <= budget_;
}

void Account::charge(const std::string& stage, const Usage& usage) const {
  const FileLock lock(folder_ / "locks" / "usage");
  lock.take();
  Ledger ledger = {this->usage()};
  ledger.stages[stage] += usage;
  save(usage_file(), ledger);
}

Path Account::cache_file(const std::string& question) const {
  return folder_ / "replies" / (fingerprint(question) + ".json");
}

std::optional<Reply> Account::recall(const std::string& question) const {
  if (!fs::exists(cache_file(question))) return std::nullopt;
  auto entry = load<CacheEntry>(cache_file(question));
  if (entry.question != question) return std::nullopt;
  entry.reply.cached = true;
  return entry.reply;
}

void Account::remember(const std::string& question, const Reply& reply) const {
  save(cache_file(question), CacheEntry{question, reply});
}

std::shared_ptr<FileLock> Account::take_turn(int limit) const {
  while (true) {
    for (int number = 0; number < limit; ++number) {
      auto turn = std::make_shared<FileLock>(folder_ / "locks" / fmt::format("turn-{}", number));
      if (turn->try_to_take()) return turn;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(25));
  }
}

}  // namespace lorimer::model

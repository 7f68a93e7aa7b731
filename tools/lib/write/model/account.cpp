#include "write/model/account.h"

#include <thread>

#include "base/json.h"
#include "base/text.h"

namespace lorimer::model {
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

// What the processes of one run share, in a folder: replies already paid for, the count of tokens, and the
// turns at the server. Locks are flock's, so a killed process leaves none behind.
#pragma once

#include <map>
#include <memory>

#include "base/file_lock.h"
#include "write/model/chat.h"

namespace lorimer::model {

class Account {
 public:
  /// A `budget` of 0 sets no limit. It covers all that the folder has counted, earlier runs included.
  explicit Account(Path folder, long budget = 0) : folder_(std::move(folder)), budget_(budget) {}

  /// By stage. A reply from the cache is not counted again.
  std::map<std::string, Usage> usage() const;
  Usage total() const;
  /// Whether the budget has room for that many more tokens.
  bool affords(long tokens) const;
  void charge(const std::string& stage, const Usage& usage) const;

  std::optional<Reply> recall(const std::string& question) const;
  void remember(const std::string& question, const Reply& reply) const;

  /// Waits until fewer than `limit` turns are held. The turn lasts as long as the result.
  std::shared_ptr<FileLock> take_turn(int limit) const;

 private:
  Path usage_file() const { return folder_ / "usage.json"; }
  Path cache_file(const std::string& question) const;

  Path folder_;
  long budget_;
};

}  // namespace lorimer::model

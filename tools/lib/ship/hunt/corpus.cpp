#include "ship/hunt/corpus.h"

#include "base/own_tmp.h"
#include "ship/fuzzing/fuzzer.h"

namespace lorimer::hunt {

Corpus::Corpus(Path folder) : folder_(std::move(folder)) {
  fs::create_directories(folder_);
  for (const Path& file : files()) known_.insert(fingerprint(read_file(file)));
}

std::optional<Path> Corpus::add(const std::string& input) {
  const std::scoped_lock lock(mutex_);
  const Path file = folder_ / fingerprint(input);
  if (!known_.insert(file.filename()).second || fs::exists(file)) return std::nullopt;
  write_file(file, input);
  added_.insert(file);
  return file;
}

void Corpus::withdraw(const Path& file) {
  const std::scoped_lock lock(mutex_);
  if (added_.erase(file) == 0) return;
  known_.erase(file.filename());
  fs::remove(file);
}

size_t Corpus::copy_to(const Path& folder) const {
  const std::scoped_lock lock(mutex_);
  fs::create_directories(folder);
  size_t count = 0;
  for (const Path& file : files()) fs::copy_file(file, folder / std::to_string(count++));
  return count;
}

size_t Corpus::added() const {
  const std::scoped_lock lock(mutex_);
  return added_.size();
}

void Corpus::minimise(const ossfuzz::Target& target, const Path& scratch) {
  if (added_.empty()) return;
  const Path kept = scratch / "kept";
  const Path offered = scratch / "offered";
  for (const Path& folder : {kept, offered}) fs::create_directories(folder);
  size_t count = 0;
  for (const Path& file : files())
    fs::copy_file(file, (added_.contains(file) ? offered : kept) / std::to_string(count++));
  const Command merge = fuzzing::libfuzzer_command(
      target.executable, {"-merge=1", "-timeout=2", "-detect_leaks=0", kept, offered});
  // A corpus that is too large is better than one that has lost inputs.
  if (!run(sandboxed_with_own_tmp(merge, {scratch})).ok()) return;

  std::set<Path> needless = added_;
  for (const Path& file : files_below(kept)) needless.erase(folder_ / fingerprint(read_file(file)));
  for (const Path& file : needless) withdraw(file);
}

}  // namespace lorimer::hunt

#include "learn/traces/playground.h"

#include <sys/personality.h>

#include <csignal>
#include <fstream>

#include "base/own_tmp.h"
#include "learn/traces/runtime/protocol.h"
#include "target/prepare/file_kinds.h"

namespace lorimer::traces {
namespace {

constexpr uintmax_t kLargestFile = 2 << 20;
constexpr size_t kMostOutputs = 32;
constexpr size_t kRandomBytes = 4096;
constexpr size_t kRoomForPaths = 4096;
constexpr long kCostOfRun = 30;
constexpr long kFilesPerCost = 100;
constexpr long kWorkPerCost = 100000;

std::string beginning_of(const Path& file) {
  std::string bytes(std::min(fs::file_size(file), kLargestFile), '\0');
  std::ifstream stream(file, std::ios::binary);
  bytes.resize(stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size())).gcount());
  return bytes;
}

}  // namespace

bool Run::hung() const {
  return status == kRecordIdle || status == 128 + SIGKILL;
}

bool Run::was_stopped() const {
  return status == kRecordOutOfWork || hung();
}

Playground::Playground(const project::Layout& layout, const project::Project& project,
                       const facts::Facts& facts, const Path& folder)
    : layout_(layout),
      facts_(facts),
      writable_(folder / "run"),
      top_(writable_ / "top"),
      spares_(folder / "spares") {
  // Children inherit this. Addresses reach hash tables and seeds, so they must repeat.
  personality(ADDR_NO_RANDOMIZE);
  for (const Path& file : prepare::relative_files(layout.source())) {
    const bool unwanted = prepare::is_off_limits(file) || contains(file, ".git");
    if (unwanted || fs::file_size(layout.source() / file) > kLargestFile) continue;
    files_[file] = fs::file_time_type::min();
    for (Path above = file.parent_path(); !above.empty(); above = above.parent_path()) folders_.insert(above);
  }
  tidy();

  std::string random;
  while (random.size() < kRandomBytes) random += fingerprint(random);
  write_file(spares_ / ".random", random);
  for (const Path sample : project.samples) {
    std::error_code name_taken;
    fs::create_symlink(top_ / sample, spares_ / sample.filename(), name_taken);
  }
}

// A client may have left anything, so no link is followed.
std::map<Path, std::string> Playground::tidy() {
  if (!fs::is_directory(fs::symlink_status(top_))) fs::remove(top_);
  fs::create_directories(top_);
  std::set<Path> intact;
  std::set<Path> strange;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(top_)) {
    const Path name = entry.path().native().substr(top_.native().size() + 1);
    const bool is_folder = !entry.is_symlink() && entry.is_directory();
    if (is_folder) fs::permissions(entry, fs::perms::owner_all, fs::perm_options::add);
    const auto file = files_.find(name);
    const bool same = file != files_.end() && !entry.is_symlink() && entry.last_write_time() == file->second;
    ((is_folder ? folders_.contains(name) : same) ? intact : strange).insert(name);
  }
  std::map<Path, std::string> made;
  for (const Path& name : strange) {
    if (made.size() < kMostOutputs && fs::is_regular_file(fs::symlink_status(top_ / name)))
      made[name] = beginning_of(top_ / name);
  }
  // From the inside out, while each path still leads where it did.
  for (const Path& name : std::vector(strange.rbegin(), strange.rend())) fs::remove_all(top_ / name);
  for (auto& [name, time] : files_) {
    if (intact.contains(name)) continue;
    fs::create_directories((top_ / name).parent_path());
    fs::copy_file(layout_.source() / name, top_ / name);
    time = fs::last_write_time(top_ / name) - std::chrono::hours(1);
    fs::last_write_time(top_ / name, time);
  }
  return made;
}

Run Playground::run(const Path& program, const Invocation& invocation) {
  const Path folder = top_ / invocation.folder;
  const Path log = writable_ / "log";
  const Input& input = invocation.input;
  fs::create_directories(folder);
  if (!input.bytes.empty()) write_file(folder / input.name(), input.bytes);

  Command command = {
      .arguments = {program.lexically_relative(folder)},
      .folder = folder,
      .environment = {{RECORD_LOG, log}, {RECORD_SPARES, spares_}, {"srcdir", "."}, {"TZ", "UTC"}},
      .input = contains(invocation.arguments, input.name()) ? "" : input.bytes,
      .deadline = 60};
  append(command.arguments, invocation.arguments);
  // Five variables hold the path. Whatever its length, the stack begins at the same address.
  command.environment["PADDING"].resize(kRoomForPaths - std::min(kRoomForPaths, 5 * top_.native().size()),
                                        '.');
  const Outcome outcome = lorimer::run(sandboxed_with_own_tmp(command, {writable_}));
  Run run = {.status = outcome.status};
  if (fs::is_regular_file(fs::symlink_status(log)))
    run.log = read_log(read_file(log), facts_, layout_.root());
  fs::remove_all(log);

  std::map<Path, std::string> made = tidy();
  std::erase_if(made, [&](const auto& file) { return file.second == input.bytes; });
  // A filter writes to its standard output. Any other client only talks there.
  if (made.empty() && !input.bytes.empty() && !run.failed())
    made["output"] = outcome.out.substr(0, kLargestFile);
  for (const auto& [name, bytes] : made) {
    if (bytes.empty() || run.log.traces.empty() || has_text(bytes, layout_.root().native())) continue;
    run.outputs.push_back({name.extension(), bytes});
    add_content(run.log.contents, bytes, "", true);
  }
  const long work = run.was_stopped() ? long{kRecordWorkLimit} : run.log.work;
  cost_ += kCostOfRun + static_cast<long>(files_.size()) / kFilesPerCost + work / kWorkPerCost;
  return run;
}

}  // namespace lorimer::traces

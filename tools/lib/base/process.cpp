#include "base/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <thread>

#include "base/error.h"

namespace lorimer {
namespace {

int checked(int result, std::string_view action) {
  if (result < 0) throw Error("cannot {}: {}", action, std::strerror(errno));
  return result;
}

int memory_file(std::string_view content = "") {
  const int file = checked(memfd_create("stream", MFD_CLOEXEC), "create a stream");
  checked(static_cast<int>(pwrite(file, content.data(), content.size(), 0)), "fill a stream");
  return file;
}

std::string content_of(int file) {
  return file < 0 ? "" : read_file(fmt::format("/proc/self/fd/{}", file));
}

Strings environment_of(const Command& command) {
  Environment values = command.environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::string name(text.substr(0, text.find('=')));
    if (command.inherit_environment || name == "PATH" || name == "HOME" || name == "TMPDIR") {
      values.emplace(name, text.substr(std::min(name.size() + 1, text.size())));
    }
  }
  values.emplace("LC_ALL", "C");
  Strings entries;
  for (const auto& [name, value] : values) entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

std::vector<char*> pointers_to(Strings& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

// The guard leads the group, and kills it once the pipe's other end closes, as it does when we die.
pid_t start_guard(int lifeline) {
  const pid_t guard = checked(fork(), "start a process");
  if (guard == 0) {
    setpgid(0, 0);
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, nullptr);
    dup2(lifeline, STDIN_FILENO);
    closefrom(STDOUT_FILENO);
    char unused = 0;
    while (read(STDIN_FILENO, &unused, 1) > 0) {
    }
    kill(0, SIGKILL);
  }
  setpgid(guard, guard);
  return guard;
}

/// Returns 0, or the number of the error.
int spawn(const Command& command, pid_t group, int out, int err, pid_t& child) {
  const int input = memory_file(command.input);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  if (command.log.empty()) {
    posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, err, STDERR_FILENO);
  } else {
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, command.log.c_str(),
                                     O_WRONLY | O_CREAT | O_APPEND, 0666);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  if (!command.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  posix_spawnattr_setpgroup(&attributes, group);

  Strings arguments = command.arguments;
  Strings environment = environment_of(command);
  const int failure = posix_spawnp(&child, arguments.at(0).c_str(), &actions, &attributes,
                                   pointers_to(arguments).data(), pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(input);
  return failure;
}

double seconds_in(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

}  // namespace

Process::Process(const Command& command) : deadline_(command.deadline) {
  if (command.log.empty()) {
    out_ = memory_file();
    err_ = memory_file();
  } else if (command.log.has_parent_path()) {
    fs::create_directories(command.log.parent_path());
  }
  int ends[2];
  checked(pipe2(ends, O_CLOEXEC), "create a pipe");
  lifeline_ = ends[1];
  guard_ = start_guard(ends[0]);
  close(ends[0]);
  if (const int failure = spawn(command, guard_, out_, err_, child_); failure != 0) {
    end_group();
    throw Error("cannot run {}: {}", command.arguments[0], std::strerror(failure));
  }
}

Process::~Process() {
  if (outcome_) return;
  kill(child_, SIGKILL);
  waitpid(child_, nullptr, 0);
  end_group();
}

void Process::end_group() {
  kill(-guard_, SIGKILL);
  waitpid(guard_, nullptr, 0);
  for (const int file : {lifeline_, out_, err_}) {
    if (file >= 0) close(file);
  }
}

void Process::signal(int number) const {
  if (!outcome_) kill(child_, number);
}

std::optional<Outcome> Process::wait_for(double seconds) {
  using Seconds = std::chrono::duration<double>;
  const auto asked = Clock::now();
  while (!outcome_) {
    const Seconds age = Clock::now() - started_;
    const bool late = age.count() > deadline_;
    if (late) signal(SIGKILL);
    int status = 0;
    rusage usage{};
    if (wait4(child_, &status, late ? 0 : WNOHANG, &usage) == child_) {
      outcome_ = {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                  .timed_out = late && WIFSIGNALED(status),
                  .out = content_of(out_),
                  .err = content_of(err_),
                  .cpu_seconds = seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime),
                  .peak_kilobytes = usage.ru_maxrss};
      end_group();
    } else if (Seconds(Clock::now() - asked).count() >= seconds) {
      break;
    } else {
      std::this_thread::sleep_for(std::clamp(age / 30, Seconds(0.001), Seconds(0.05)));
    }
  }
  return outcome_;
}

Outcome Process::wait() {
  while (!wait_for(deadline_)) {
  }
  return *outcome_;
}

Outcome run(const Command& command) {
  return Process(command).wait();
}

Outcome run_checked(const Command& command) {
  Outcome outcome = run(command);
  if (outcome.ok()) return outcome;
  const bool logged = !command.log.empty();
  throw Error("this command {}:\n  {}\nThe end of {}:\n{}",
              outcome.timed_out ? "ran out of time" : fmt::format("failed with status {}", outcome.status),
              command_line(command.arguments), logged ? command.log.string() : "its output",
              last_lines(logged ? read_file(command.log) : outcome.out + outcome.err, 25));
}

std::string command_line(const Strings& arguments) {
  Strings words;
  for (const std::string& argument : arguments) words.push_back(shell_quote(argument));
  return join(words, " ");
}

std::optional<Path> find_program(std::string_view name) {
  const char* const search = std::getenv("PATH");
  for (const std::string& folder : split(search == nullptr ? "" : search, ":")) {
    Path candidate = Path(folder) / name;
    if (access(candidate.c_str(), X_OK) == 0 && !fs::is_directory(candidate)) return candidate;
  }
  return std::nullopt;
}

}  // namespace lorimer

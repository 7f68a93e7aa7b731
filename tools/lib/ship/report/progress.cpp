#include "ship/report/progress.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <fstream>
#include <utility>

#include "base/error.h"
#include "base/regex.h"
#include "base/table.h"
#include "ship/report/wording.h"

namespace lorimer::report {
namespace {

struct Step {
  std::string_view title;
  /// How the announcements of its tools begin. Any other becomes the detail of the step under way.
  Strings announcements;
};

const std::vector<Step> kSteps = {
    {"fetching the sources", {"fetching"}},
    {"building", {"building"}},
    {"learning the API",
     {"reading the code", "watching", "gathering", "trying the ways", "labelling", "drawing", "forming"}},
    {"writing harnesses", {}},
    {"running them longer", {"looking at crashes"}},
    {"making the OSS-Fuzz directory",
     {"choosing", "trying the seeds", "building fuzz-", "building findings-"}}};
constexpr size_t kLearning = 3;
constexpr size_t kWriting = 4;
constexpr int kTickMilliseconds = 500;

bool is_news(const std::string& line) {
  return line.starts_with("note: ") || line.starts_with("warning: ") || has_text(line, "; see earlier/");
}

/// The line that a terminal shows last, and writes over.
class StatusRow {
 public:
  void show(std::string text) {
    winsize window = {};
    const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1;
    // A line that wraps cannot be written over.
    text = printable(text.substr(0, known ? window.ws_col - 1 : text.size()));
    if (text != std::exchange(shown_, text)) fmt::print(stderr, "\r{}\033[K", text);
  }

  void say_above(const Strings& lines) {
    if (!lines.empty()) show("");
    for (const std::string& line : lines) say("{}", printable(line));
  }

 private:
  std::string shown_;
};

/// What arrives on standard input within a tick. Nothing at its end.
std::optional<std::string> next_input() {
  pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
  if (poll(&input, 1, kTickMilliseconds) <= 0) return "";
  std::array<char, BUFSIZ> buffer = {};
  const ssize_t size = read(STDIN_FILENO, buffer.data(), buffer.size());
  if (size <= 0) return std::nullopt;
  return std::string(buffer.data(), size);
}

}  // namespace

void Progress::begin(const std::string& announcement) {
  for (size_t index = 0; index < kSteps.size(); ++index) {
    for (const std::string& start : kSteps[index].announcements) {
      if (announcement.starts_with(start)) step_ = index + 1;
    }
  }
  step_ = std::max<size_t>(step_, 1);
  const bool adds_nothing = announcement == kSteps[step_ - 1].title || step_ == kSteps.size();
  detail_ = adds_nothing ? "" : announcement;
  held_.clear();
}

Strings Progress::hear(const std::string& line) {
  static const std::regex turn = regex_of(R"(^\[(\d+)/(\d+)\] (?:stage \d: )?(\w+))");
  static const std::regex functions = regex_of(R"(^facts: (\d{1,9}) public)");
  static const std::regex failure = regex_of(R"(^make(\[\d+\])?: \*\*\* )");
  std::smatch match;
  if (is_news(line)) return {line};
  if (std::regex_search(line, failure)) {
    failed_ = true;
    return std::exchange(held_, {});
  }
  if (line.starts_with(project_ + ": ") && !has_text(line, "public functions;")) {
    begin(line.substr(project_.size() + 2));
  } else if (std::regex_search(line, match, turn)) {
    step_ = kWriting;
    detail_ = fmt::format("{} of {}: {}", match.str(1), match.str(2), match.str(3));
    held_.clear();
    return {};
  } else if (std::regex_search(line, match, functions)) {
    functions_ = " of " + counted(std::stol(match[1]), "function");
    return {};
  }
  held_.push_back(line);
  return {};
}

std::string Progress::status(long seconds) const {
  if (step_ == 0) return "";
  return fmt::format("{}  {}:{:02}  step {} of {}: {}{}{}", project_, seconds / 60, seconds % 60, step_,
                     kSteps.size(), kSteps[step_ - 1].title, step_ == kLearning ? functions_ : "",
                     detail_.empty() ? "" : " (" + detail_ + ")");
}

void relay_progress(const std::string& project, const Path& log) {
  // After Ctrl-C the tools end, and their last words still belong in the log.
  std::signal(SIGINT, SIG_IGN);
  const auto started = std::chrono::steady_clock::now();
  const bool at_terminal = isatty(STDERR_FILENO) != 0;
  // A log that cannot be written, as on a full disk, must not silence the message that says why.
  std::ofstream file(log, std::ios::app);
  Progress progress(project);
  StatusRow row;
  std::string unfinished;
  while (const std::optional<std::string> input = next_input()) {
    file << *input << std::flush;
    if (!at_terminal) {
      fmt::print(stderr, "{}", *input);
      continue;
    }
    unfinished += *input;
    const size_t whole = unfinished.rfind('\n') + 1;
    for (const std::string& line : lines_of(unfinished.substr(0, whole))) row.say_above(progress.hear(line));
    unfinished.erase(0, whole);
    row.show(progress.status((std::chrono::steady_clock::now() - started) / std::chrono::seconds(1)));
  }
  row.show("");
  if (progress.failed()) say("All messages are in {}", shown(log));
}

}  // namespace lorimer::report

#include "ship/hunt/complaint.h"

#include <fmt/format.h>

#include <array>

namespace lorimer::hunt {
namespace {

constexpr size_t kFramesShown = 3;

struct Frame {
  std::string function;
  std::string location;
  /// As file:line, relative to the sources. Empty outside them.
  std::string place;
  /// The sanitizer's own functions and the C library's have no file of the build.
  bool is_built_here = false;
};
using Stack = std::vector<Frame>;

/// Of "#0 0x55 in function /folder/file.c:12:3".
std::optional<Frame> frame_in(const std::string& line, const Path& sources) {
  const Strings words = split(line);
  if (words.size() < 5 || !words[0].starts_with('#') || words[2] != "in") return std::nullopt;
  const std::string path =
      Path(line.substr(line.find(" " + words[3] + " ") + words[3].size() + 2)).lexically_normal();
  Frame frame = {.function = words[3],
                 .location = path,
                 .is_built_here = path.starts_with((sources.parent_path() / "").string())};
  if (const std::string root = sources / ""; path.starts_with(root)) {
    const Strings parts = split(path.substr(root.size()), ":");
    frame.place = parts.size() > 1 ? parts[0] + ":" + parts[1] : parts.at(0);
  }
  return frame;
}

bool starts_in_project(const Stack& stack) {
  const auto top = std::ranges::find(stack, true, &Frame::is_built_here);
  return top != stack.end() && !top->place.empty();
}

/// The harness's line that led into the project.
std::string call_behind(const Stack& stack) {
  const auto outermost =
      std::find_if(stack.rbegin(), stack.rend(), [](const Frame& frame) { return !frame.place.empty(); });
  return outermost == stack.rend() || outermost == stack.rbegin() ? "" : std::prev(outermost)->location;
}

bool starts_report(const std::string& line) {
  return std::ranges::any_of(std::array{": runtime error: ", "WARNING: MemorySanitizer",
                                        "ERROR: AddressSanitizer", "ERROR: UndefinedBehaviorSanitizer",
                                        "ERROR: MemorySanitizer", "ERROR: libFuzzer: fuzz target exited"},
                             [&](const char* start) { return has_text(line, start); });
}

/// Lines as the sanitizer printed them, and what they say.
struct Passage {
  std::vector<Stack> stacks;
  std::string text;

  void add(const std::string& line, const Path& sources) {
    const std::string bare = trim(line);
    if (bare.starts_with("#0 ")) stacks.emplace_back();
    const std::optional<Frame> frame = stacks.empty() ? std::nullopt : frame_in(line, sources);
    if (frame) stacks.back().push_back(*frame);
    if (frame && frame->is_built_here)
      text += "    " + trim(fmt::format("{} {} {}", split(line)[0], frame->function, frame->place)) + "\n";
    if (!bare.empty() && !bare.starts_with('#'))
      text += replace_all(line, (sources / "").string(), "") + "\n";
  }
};

}  // namespace

std::optional<Complaint> read_complaint(std::string_view output, const Path& sources) {
  Complaint complaint;
  Passage allocation;
  Passage report;
  Passage* open = nullptr;
  for (const std::string& line : lines_of(output)) {
    // Some checks let the program go on, so only the last report can be the one that ended it.
    if (starts_report(line)) *(open = &report) = {};
    if (line.starts_with("Allocation ") && line.ends_with(" fails")) {
      *(open = &allocation) = {};
      complaint.failed_allocation = std::atol(split(line)[1].c_str());
    }
    if (open == &report && line.starts_with("SUMMARY: ")) {
      complaint.kind = has_text(line, "fuzz target exited") ? "exit" : split(line).at(2);
      open = nullptr;
    }
    if (open != nullptr) open->add(line, sources);
  }
  if (complaint.kind.empty() || report.stacks.empty()) return std::nullopt;
  complaint.trace = allocation.text + report.text;
  const Stack& stack = report.stacks.front();
  for (const Frame& frame : stack) {
    if (frame.place.empty() || complaint.frames.size() == kFramesShown) continue;
    if (complaint.frames.empty()) complaint.function = frame.function;
    complaint.frames.push_back(frame.function + " " + frame.place);
  }
  const bool tells_origin = has_text(report.text, "Uninitialized value was");
  complaint.projects_own =
      starts_in_project(stack) && (!tells_origin || starts_in_project(report.stacks.back()));
  complaint.in_same_call = !allocation.stacks.empty() && !call_behind(stack).empty() &&
                           call_behind(stack) == call_behind(allocation.stacks.front());
  return complaint;
}

}  // namespace lorimer::hunt

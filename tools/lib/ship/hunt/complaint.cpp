#include "ship/hunt/complaint.h"

namespace lorimer::hunt {
namespace {

constexpr size_t kFramesShown = 3;

struct Frame {
  std::string function;
  /// As file:line, relative to the sources. Empty outside them.
  std::string place;
  /// The sanitizer's own functions and the C library's have no file of the build.
  bool is_built_here = false;
};

/// Of "#0 0x55 in function /folder/file.c:12:3".
std::optional<Frame> frame_in(const std::string& line, const Path& sources) {
  const Strings words = split(line);
  if (words.size() < 5 || !words[0].starts_with('#') || words[2] != "in") return std::nullopt;
  const std::string path =
      Path(line.substr(line.find(" " + words[3] + " ") + words[3].size() + 2)).lexically_normal();
  Frame frame = {.function = words[3],
                 .is_built_here = path.starts_with((sources.parent_path() / "").string())};
  if (const std::string root = sources / ""; path.starts_with(root)) {
    const Strings parts = split(path.substr(root.size()), ":");
    frame.place = parts.size() > 1 ? parts[0] + ":" + parts[1] : parts.at(0);
  }
  return frame;
}

bool starts_in_project(const std::vector<Frame>& stack) {
  const auto top = std::ranges::find(stack, true, &Frame::is_built_here);
  return top != stack.end() && !top->place.empty();
}

}  // namespace

std::optional<Complaint> read_complaint(std::string_view output, const Path& sources) {
  Complaint complaint;
  std::vector<std::vector<Frame>> stacks;
  for (const std::string& line : lines_of(output)) {
    // Some checks let the program go on, so only the last report can be the one that ended it.
    if (has_text(line, ": runtime error: ") || has_text(line, "WARNING: MemorySanitizer")) {
      complaint = {};
      stacks = {{}};
    }
    if (stacks.empty() || !complaint.kind.empty()) continue;
    if (line.starts_with("SUMMARY: ")) {
      complaint.kind = split(line).at(2);
    } else if (const std::optional<Frame> frame = frame_in(line, sources)) {
      stacks.back().push_back(*frame);
      if (frame->is_built_here)
        complaint.trace +=
            trim(fmt::format("{} {} {}", split(line)[0], frame->function, frame->place)).insert(0, 4, ' ') +
            "\n";
    } else if (!trim(line).empty() && !trim(line).starts_with('#')) {
      if (has_text(line, "Uninitialized value was")) stacks.emplace_back();
      complaint.trace += replace_all(line, (sources / "").string(), "") + "\n";
    }
  }
  if (complaint.kind.empty()) return std::nullopt;
  for (const Frame& frame : stacks.front()) {
    if (frame.place.empty() || complaint.frames.size() == kFramesShown) continue;
    if (complaint.frames.empty()) complaint.function = frame.function;
    complaint.frames.push_back(frame.function + " " + frame.place);
  }
  complaint.projects_own = starts_in_project(stacks.front()) && starts_in_project(stacks.back());
  return complaint;
}

}  // namespace lorimer::hunt

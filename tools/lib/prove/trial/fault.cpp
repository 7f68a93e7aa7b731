#include "prove/trial/fault.h"

#include <set>

#include "base/cxx_names.h"
#include "base/process.h"

namespace lorimer::trial {
namespace {

using harness::Reason;

/// The number after `key`, in decimal or with 0x.
std::optional<uint64_t> number_after(const std::string& line, std::string_view key) {
  const size_t start = line.find(key);
  if (start == std::string::npos) return std::nullopt;
  return std::strtoull(line.c_str() + start + key.size(), nullptr, 0);
}

bool is_frame(std::string_view line) {
  return line.starts_with("    #");
}

/// From "    #3 0x55d1c2  (/folder/probe+0x1dc2)".
std::optional<uint64_t> offset_in(const std::string& line, const Path& executable) {
  return is_frame(line) ? number_after(line, "/" + executable.filename().string() + "+") : std::nullopt;
}

/// Takes the kind from the line with "ERROR: Tool: kind and further words".
void read_headline(const std::string& line, std::string_view earlier, Fault& fault) {
  const std::string message = line.substr(line.find(": ", line.find("ERROR: ") + 7) + 2);
  const Strings words = split(message, " :");
  fault.kind = words.empty() ? "killed" : words[0];
  if (has_text(line, "LeakSanitizer")) fault.kind = "leak";
  if (message.starts_with("attempting double-free")) fault.kind = "double-free";
  if (message.starts_with("attempting free")) fault.kind = "bad-free";
  fault.headline = fault.kind;
  if (has_text(line, "Probe: ") && message.size() > fault.kind.size())
    fault.headline = message.substr(fault.kind.size() + 1);
  if (const size_t address = message.find(" 0x"); address != std::string::npos) {
    fault.address = std::strtoull(message.c_str() + address, nullptr, 0);
  }
  if (has_text(message, "unknown address (pc")) fault.address.reset();
  if (const size_t assertion = earlier.rfind("Assertion `");
      fault.kind == "ABRT" && assertion != earlier.npos) {
    fault.kind = "assertion";
    fault.headline = lines_of(earlier.substr(assertion)).front();
    fault.report = fault.headline + "\n";
  }
  if (const size_t thrown = earlier.rfind("terminate called ");
      fault.kind == "ABRT" && thrown != earlier.npos) {
    fault.kind = "terminate";
    fault.headline = lines_of(earlier.substr(thrown)).front();
    fault.report = fault.headline + "\n";
  }
  if (const size_t said = earlier.rfind(kWrongAnswer + ": "); fault.kind == "ABRT" && said != earlier.npos) {
    fault.kind = kWrongAnswer;
    fault.headline = lines_of(earlier.substr(said)).front();
    fault.report = fault.headline + "\n";
  }
}

/// Reads one line that is not a frame. Returns the stack that the next frames belong to, if it changes.
std::optional<Stack*> read_detail(const std::string& line, Fault& fault) {
  const auto block = [&]() -> Block& { return fault.block ? *fault.block : fault.block.emplace(); };
  if (line.starts_with("READ of size") || line.starts_with("WRITE of size")) {
    fault.write = line[0] == 'W';
    fault.access_size = number_after(line, "of size ").value_or(0);
    fault.headline += fmt::format(" ({})", line.substr(0, line.find(" at ")));
  } else if (has_text(line, "-byte region [")) {
    block().start = *number_after(line, "region [");
    block().size = number_after(line, ",").value_or(0) - block().start;
  } else if (has_text(line, " global variable '") && !fault.block) {
    block().start = number_after(line, "' (").value_or(0);
    block().size = number_after(line, "of size ").value_or(0);
    block().harness_global = has_text(line, kHarnessFile) || has_text(line, "marked.ll");
  } else if (has_text(line, "allocated by thread") || has_text(line, "is located in stack of thread")) {
    return &block().origin;
  } else if (has_text(line, "freed by thread")) {
    return &block().release;
  } else if (has_text(line, "irect leak of ")) {
    if (!fault.stack.empty()) return nullptr;
    fault.headline = fmt::format("leak of {} bytes", *number_after(line, "leak of "));
    return &fault.stack;
  } else if (fault.kind == "leak" && line.starts_with("0x")) {
    fault.leaked.push_back(
        {.start = std::strtoull(line.c_str(), nullptr, 0), .size = number_after(line, "(").value_or(0)});
  } else if (line.empty() && !fault.stack.empty()) {
    return nullptr;
  }
  return std::nullopt;
}

}  // namespace

Fault parse_report(std::string_view text, const Path& probe) {
  Fault fault;
  const size_t start = text.rfind("==ERROR: ");
  if (start == std::string_view::npos) return fault;
  Stack* stack = &fault.stack;
  for (const std::string& line : lines_of(text.substr(start + 2))) {
    if (line.starts_with("SUMMARY: ") || line.starts_with("Shadow bytes")) break;
    if (fault.kind.empty()) {
      read_headline(line, text.substr(0, start), fault);
    } else if (!is_frame(line)) {
      stack = read_detail(line, fault).value_or(stack);
    } else if (const auto offset = offset_in(line, probe); offset && stack != nullptr) {
      stack->push_back(*offset);
    }
    fault.report += line + "\n";
  }
  return fault;
}

Reason Fault::reason() const {
  static const std::map<std::string, Reason> reasons = {
      {"leak", Reason::kLeak},  {"growth", Reason::kGrows},           {"timeout", Reason::kHang},
      {"exit", Reason::kExits}, {"side-effect", Reason::kSideEffect}, {"out-of-memory", Reason::kOutOfMemory},
  };
  const auto found = reasons.find(kind);
  return found == reasons.end() ? Reason::kCrash : found->second;
}

std::string Fault::signature() const {
  // Where a limit is met is chance, and so is the frame in which a stack runs out.
  if (is_resource() || kind == "stack-overflow") return kind;
  std::string text = kind;
  const size_t depth = std::min<size_t>(stack.size(), kind == "leak" ? kProbePlaceDepth : 2);
  for (size_t i = 0; i < depth; ++i) text += fmt::format(" {:x}", stack[i]);
  return text;
}

void Symbols::learn(const std::vector<const Fault*>& faults) {
  std::set<uint64_t> wanted;
  for (const Fault* fault : faults) {
    for (const std::string& line : lines_of(fault->report)) {
      const auto offset = offset_in(line, executable_);
      if (offset && !known_.contains(*offset)) wanted.insert(*offset);
    }
  }
  if (wanted.empty()) return;
  Command command = {.arguments = {"llvm-symbolizer", "--obj", executable_}};
  for (const uint64_t offset : wanted) command.input += fmt::format("{:#x}\n", offset);

  // For each offset: a line with the function and a line with the place for each frame, then an empty line.
  const Strings lines = lines_of(run_checked(command).out);
  size_t next = 0;
  for (const uint64_t offset : wanted) {
    Frames& frames = known_[offset];
    for (; next + 1 < lines.size() && !lines[next].empty(); next += 2) {
      frames.push_back(parse_frame(lines[next], lines[next + 1]));
    }
    ++next;
  }
}

Frame Symbols::parse_frame(const std::string& function, const std::string& place) const {
  const size_t colon = place.rfind(':', place.rfind(':') - 1);
  const Path file = Path(place.substr(0, colon)).lexically_normal();
  Frame frame = {
      .function = plain_name(function), .file = file, .line = std::atoi(place.c_str() + colon + 1)};
  if (file.parent_path() == executable_.parent_path()) {
    frame.owner = Frame::kHarness;
    frame.file = file.filename();
  } else if (file.is_absolute() && !has_text(frame.file, "compiler-rt/") &&
             !has_text(frame.file, "/include/c++/")) {
    frame.owner = Frame::kProject;
    if (frame.file.starts_with(tree_.string())) frame.file = file.lexically_relative(tree_);
  }
  return frame;
}

Frames Symbols::frames(const Stack& stack) const {
  Frames all;
  for (const uint64_t offset : stack) append(all, known_.at(offset));
  return all;
}

Frames Symbols::project_frames(const Stack& stack) const {
  Frames all = frames(stack);
  std::erase_if(all, [](const Frame& frame) { return frame.owner != Frame::kProject; });
  return all;
}

std::string Symbols::trace(const Fault& fault) const {
  std::string text;
  int number = 0;
  for (const std::string& line : lines_of(fault.report)) {
    if (!is_frame(line)) {
      number = 0;
      text += line + "\n";
    } else if (const auto offset = offset_in(line, executable_)) {
      for (const Frame& frame : known_.at(*offset)) {
        const std::string place = fmt::format(" {}:{}", frame.file, frame.line);
        text += fmt::format("    #{} {}{}\n", number++, frame.function,
                            frame.owner == Frame::kRuntime ? "" : place);
      }
    }
  }
  return text;
}

}  // namespace lorimer::trial

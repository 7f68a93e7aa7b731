#include "prove/triage/reproducer.h"

#include <regex>
#include <set>

#include "base/sandbox.h"

namespace lorimer::triage {
namespace {

constexpr int kMostCuts = 16;
constexpr double kDeadline = 20;
constexpr size_t kBytesOnALine = 16;

/// A line of the harness with its number there.
using Line = std::pair<int, std::string>;
using Lines = std::vector<Line>;

size_t indent_of(const std::string& text) {
  return text.find_first_not_of(' ');
}

/// Where the statement, case or definition that starts at `start` ends. Harnesses are clang-formatted.
size_t end_of(const Lines& lines, size_t start) {
  const size_t indent = indent_of(lines[start].second);
  size_t end = start + 1;
  while (end < lines.size() &&
         (indent_of(lines[end].second) > indent || trim(lines[end].second).starts_with("} else")))
    ++end;
  const bool closed =
      end < lines.size() && indent_of(lines[end].second) == indent && lines[end].second[indent] == '}';
  return closed ? end + 1 : end;
}

Lines without(Lines lines, size_t start) {
  lines.erase(lines.begin() + start, lines.begin() + end_of(lines, start));
  return lines;
}

std::string text_of(const Lines& lines) {
  std::string text;
  for (const auto& [number, line] : lines) {
    if (!line.empty() || (!text.empty() && !text.ends_with("\n\n"))) text += line + "\n";
  }
  return text;
}

Lines without_idle_cases(Lines lines, const std::set<int>& executed) {
  for (size_t i = lines.size(); i-- > 0;) {
    const auto ran = [&](const Line& line) { return executed.contains(line.first); };
    if (trim(lines[i].second).starts_with("case ") &&
        std::none_of(lines.begin() + i, lines.begin() + end_of(lines, i), ran))
      lines = without(lines, i);
  }
  return lines;
}

Lines without_unused_functions(Lines lines) {
  static const std::regex definition(R"(^static [^(=;]*\b(\w+)\(.*)");
  for (size_t i = lines.size(); i-- > 0;) {
    std::smatch match;
    if (!std::regex_match(lines[i].second, match, definition)) continue;
    const Lines rest = without(lines, i);
    if (!std::regex_search(text_of(rest), std::regex("\\b" + match.str(1) + "\\b"))) lines = rest;
  }
  return lines;
}

std::string program_text(const Lines& lines, const trial::Target& target, const trial::Fault& fault,
                         int runs) {
  std::string bytes;
  for (size_t i = 0; i < fault.input.size(); ++i)
    bytes += fmt::format("{}\\x{:02x}", i > 0 && i % kBytesOnALine == 0 ? "\"\n      \"" : "",
                         static_cast<uint8_t>(fault.input[i]));
  std::string calls;
  for (int run = 0; run < runs; ++run) calls += "  show(data, sizeof bytes - 1);\n";
  return fmt::format(
      "// Shows a {} in {} {}.\n// Build it and the library with -fsanitize=address, and run it.\n{}\n"
      "int main(void) {{\n  static const char bytes[] =\n      \"{}\";\n"
      "  uint8_t *data = malloc(sizeof bytes - 1);\n  memcpy(data, bytes, sizeof bytes - 1);\n"
      "{}  free(data);\n  return 0;\n}}\n",
      fault.kind, target.project().name, target.project().version,
      (has_text(text_of(lines), "<string.h>") && has_text(text_of(lines), "<stdlib.h>")
           ? ""
           : "#include <stdlib.h>\n#include <string.h>\n") +
          replace_all(text_of(without_unused_functions(lines)), "LLVMFuzzerTestOneInput", "show"),
      bytes, calls);
}

bool fails_alike(const std::string& program, const trial::Target& target, const trial::Fault& fault) {
  write_file(target.folder() / "reproducer.c", program);
  try {
    const Path executable =
        target.build("reproducer.c", project::Variant::kAddress, {"-O0", "-fsanitize=address"}, "reproducer");
    const Outcome outcome = run(sandboxed({.arguments = {executable},
                                           .environment = {{"ASAN_OPTIONS", "symbolize=0:handle_abort=1"},
                                                           {"LSAN_OPTIONS", "use_stacks=0:use_registers=0"}},
                                           .deadline = kDeadline},
                                          {target.folder()}));
    return !outcome.ok() && has_text(lower(outcome.err), lower(fault.kind));
  } catch (const trial::Rejection&) {
    return false;
  }
}

}  // namespace

std::optional<std::string> reproducer_for(const trial::Target& target, const trial::Fault& fault) {
  Lines lines;
  int number = 0;
  for (const std::string& text : lines_of(read_file(target.source()))) {
    if (++number; !trim(text).starts_with("//")) lines.emplace_back(number, text);
  }
  int runs = 1;
  const auto works = [&](const Lines& candidate) {
    return fails_alike(program_text(candidate, target, fault, runs), target, fault);
  };
  // Memory that a global variable holds is lost only when the next run overwrites that.
  if (fault.kind == "leak" && !works(lines)) runs = 2;
  std::set<int> executed;
  std::set<int> project_calls;
  for (const ProbeCall& call : fault.calls) {
    const trial::Site& site = target.sites()[call.site];
    executed.insert(site.line);
    if (site.project && site.function != target.description().isf) project_calls.insert(site.line);
  }
  if (const Lines fewer = without_idle_cases(lines, executed); works(fewer)) {
    lines = fewer;
  } else if (!works(lines)) {
    return std::nullopt;
  }

  // Without its releases, any program would leak.
  int cuts = fault.kind == "leak" ? kMostCuts : 0;
  for (size_t i = lines.size(); i-- > 0 && cuts < kMostCuts;) {
    const bool plain_call = !has_text(lines[i].second, " = ") && !trim(lines[i].second).starts_with("if (");
    if (!project_calls.contains(lines[i].first) || !plain_call || !lines[i].second.ends_with(';') ||
        fault.is_resource())
      continue;
    ++cuts;
    const bool sets_up = lines[i].first < target.sites()[fault.calls.back().site].line;
    if (const Lines fewer = without(lines, i); sets_up && works(fewer)) lines = fewer;
  }
  return program_text(lines, target, fault, runs);
}

}  // namespace lorimer::triage

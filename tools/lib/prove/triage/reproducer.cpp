#include "prove/triage/reproducer.h"

#include <set>

#include "base/regex.h"
#include "base/sandbox.h"
#include "prove/trial/inputs.h"

namespace lorimer::triage {
namespace {

constexpr int kMostCuts = 16;
constexpr double kDeadline = 20;
constexpr std::string_view kSwitch = "if (fuzz_flag()) ";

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

bool is_plain_call(const std::string& text) {
  const std::string bare = replace_all(trim(text), kSwitch, "");
  return bare.ends_with(';') && !has_text(bare, " = ") && !bare.starts_with("if (");
}

/// Its choice is still drawn, so that the later ones stay as they were.
Lines without_call(Lines lines, size_t place) {
  // The formatter may have put a long call below its switch.
  if (place > 0 && trim(lines[place - 1].second) == trim(kSwitch)) {
    lines = without(lines, place);
    lines[--place].second += " ";
  }
  std::string& text = lines[place].second;
  if (!has_text(text, kSwitch)) return without(lines, place);
  text.replace(text.find(kSwitch), std::string::npos, "fuzz_flag();");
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
  static const std::regex definition = regex_of(R"(^static [^(=;]*\b(\w+)\(.*)");
  for (size_t i = lines.size(); i-- > 0;) {
    std::smatch match;
    if (!std::regex_match(lines[i].second, match, definition)) continue;
    const Lines rest = without(lines, i);
    if (!std::regex_search(text_of(rest), regex_of("\\b" + match.str(1) + "\\b"))) lines = rest;
  }
  return lines;
}

/// Not every compiler's sanitizer looks for that unasked.
bool is_in_returned_frame(const trial::Fault& fault) {
  return fault.kind == "stack-use-after-return";
}

std::string heading(const trial::Target& target, const trial::Fault& fault) {
  return heading_for(target.project(), fault.kind, "-fsanitize=address") +
         (is_in_returned_frame(fault) ? "// Set ASAN_OPTIONS=detect_stack_use_after_return=1.\n" : "");
}

std::string program_text(const Lines& lines, const trial::Target& target, const trial::Fault& fault,
                         int runs) {
  const std::string code = text_of(without_unused_functions(lines));
  const bool has_headers =
      has_text(code, "<cstring>") || (has_text(code, "<string.h>") && has_text(code, "<stdlib.h>"));
  return heading(target, fault) + (has_headers ? "" : "#include <stdlib.h>\n#include <string.h>\n") +
         replace_all(code, retell::kEntryPoint, "show") + retell::main_for(fault.input, "show", runs);
}

/// The sanitizer's report. Empty if the program does not build, or does not fail.
std::string report_of(const std::string& program, const trial::Target& target, const trial::Fault& fault,
                      bool with_symbols) {
  const std::string options = fmt::format("symbolize={:d}:handle_abort=1:detect_stack_use_after_return={:d}",
                                          with_symbols, is_in_returned_frame(fault));
  const std::string file = "reproducer" + target.description().extension();
  write_file(target.folder() / file, program);
  try {
    const Path executable =
        target.build(file, project::Variant::kAddress, {"-O0", "-fsanitize=address"}, "reproducer");
    const Outcome outcome = run(sandboxed(
        {.arguments = {executable},
         .environment = {{"ASAN_OPTIONS", options}, {"LSAN_OPTIONS", "use_stacks=0:use_registers=0"}},
         .deadline = kDeadline},
        {target.folder()}));
    return outcome.ok() ? "" : outcome.err;
  } catch (const trial::Rejection&) {
    return "";
  }
}

/// With a call fewer, any program might leak or get a wrong answer.
bool needs_every_call(const trial::Fault& fault) {
  return fault.kind == "leak" || fault.kind == trial::kWrongAnswer;
}

std::optional<std::string> cut_harness(const trial::Target& target, const trial::Fault& fault) {
  Lines lines;
  int number = 0;
  for (const std::string& text : lines_of(read_file(target.source()))) {
    if (++number; !trim(text).starts_with("//")) lines.emplace_back(number, text);
  }
  int runs = 1;
  const auto works = [&](const Lines& candidate) {
    return retell::is_of_kind(report_of(program_text(candidate, target, fault, runs), target, fault, false),
                              fault.kind);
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

  int cuts = needs_every_call(fault) ? kMostCuts : 0;
  for (size_t i = lines.size(); i-- > 0 && cuts < kMostCuts;) {
    if (!project_calls.contains(lines[i].first) || !is_plain_call(lines[i].second) || fault.is_resource())
      continue;
    ++cuts;
    const bool sets_up = lines[i].first < target.sites()[fault.calls.back().site].line;
    if (const Lines fewer = without_call(lines, i); sets_up && works(fewer)) lines = fewer;
  }
  return program_text(lines, target, fault, runs);
}

}  // namespace

retell::Retelling reproducer_for(const trial::Target& target, const trial::Fault& fault,
                                 const std::string& function) {
  retell::Retelling told = retell::retell(
      {.harness = read_file(target.source()),
       .in_cxx = target.description().cxx,
       .input = {fault.input, trial::InputFormat(target.description()).document(fault.input)},
       .kind = fault.kind,
       // A wrong answer shows when the call is over.
       .function = fault.kind == trial::kWrongAnswer ? "" : function,
       .heading = heading(target, fault),
       .report_on = [&](const std::string& program) { return report_of(program, target, fault, true); },
       .folder = target.folder()});
  // A long loop reads better as a loop.
  const size_t statements = std::ranges::count_if(
      lines_of(told.program), [](const std::string& line) { return line.ends_with(';'); });
  if (statements == 0 || statements > lines_of(read_file(target.source())).size())
    told.program = cut_harness(target, fault).value_or(told.program);
  return told;
}

std::string heading_for(const project::Project& project, const std::string& kind, const std::string& flags) {
  return fmt::format("// Shows a fault in {} {}: {}.\n// Build it and the library with {}, and run it.\n",
                     project.name, project.version, kind, flags);
}

}  // namespace lorimer::triage

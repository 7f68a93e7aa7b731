#include "prove/triage/reproducer.h"

#include <regex>
#include <set>

#include "base/sandbox.h"
#include "prove/triage/transcript.h"

namespace lorimer::triage {
namespace {

constexpr int kMostCuts = 16;
constexpr double kDeadline = 20;
constexpr size_t kBytesOnALine = 16;
constexpr size_t kLettersOnALine = 64;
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
  static const std::regex definition(R"(^static [^(=;]*\b(\w+)\(.*)");
  for (size_t i = lines.size(); i-- > 0;) {
    std::smatch match;
    if (!std::regex_match(lines[i].second, match, definition)) continue;
    const Lines rest = without(lines, i);
    if (!std::regex_search(text_of(rest), std::regex("\\b" + match.str(1) + "\\b"))) lines = rest;
  }
  return lines;
}

std::string heading(const trial::Target& target, const trial::Fault& fault) {
  return fmt::format(
      "// Shows a {} in {} {}.\n// Build it and the library with -fsanitize=address, and run it.\n",
      fault.kind, target.project().name, target.project().version);
}

std::string start_of_main(const std::string& input) {
  std::string bytes;
  const bool as_text = is_text(input);
  for (size_t i = 0; i < input.size(); ++i) {
    const auto byte = static_cast<uint8_t>(input[i]);
    if (i > 0 && i % (as_text ? kLettersOnALine : kBytesOnALine) == 0) bytes += "\"\n      \"";
    // Unlike a hexadecimal escape, an octal one does not take up the letters after it.
    bytes += !as_text                                     ? fmt::format("\\x{:02x}", byte)
             : byte == '"' || byte == '\\' || byte == '?' ? fmt::format("\\{}", input[i])
             : std::isprint(byte) != 0                    ? std::string(1, input[i])
                                                          : fmt::format("\\{:03o}", byte);
  }
  return fmt::format("\nint main(void) {{\n  static const char bytes[] ={}\"{}\";\n",
                     input.size() > kBytesOnALine ? "\n      " : " ", bytes);
}

std::string program_text(const Lines& lines, const trial::Target& target, const trial::Fault& fault,
                         int runs) {
  std::string calls;
  for (int run = 0; run < runs; ++run) calls += "  show(data, sizeof bytes - 1);\n";
  return fmt::format(
      "{}{}{}  uint8_t *data = {}malloc(sizeof bytes - 1);\n  memcpy(data, bytes, sizeof bytes - 1);\n"
      "{}  free(data);\n  return 0;\n}}\n",
      heading(target, fault),
      (has_text(text_of(lines), "<cstring>") ||
               (has_text(text_of(lines), "<string.h>") && has_text(text_of(lines), "<stdlib.h>"))
           ? ""
           : "#include <stdlib.h>\n#include <string.h>\n") +
          replace_all(text_of(without_unused_functions(lines)), "LLVMFuzzerTestOneInput", "show"),
      start_of_main(fault.input), target.description().cxx ? "(uint8_t *)" : "", calls);
}

/// The sanitizer's report. Empty if the program does not build, or does not fail.
std::string report_of(const std::string& program, const trial::Target& target, bool with_symbols) {
  const std::string file = "reproducer" + target.description().extension();
  write_file(target.folder() / file, program);
  try {
    const Path executable =
        target.build(file, project::Variant::kAddress, {"-O0", "-fsanitize=address"}, "reproducer");
    const Outcome outcome = run(sandboxed(
        {.arguments = {executable},
         .environment = {{"ASAN_OPTIONS", fmt::format("symbolize={:d}:handle_abort=1", with_symbols)},
                         {"LSAN_OPTIONS", "use_stacks=0:use_registers=0"}},
         .deadline = kDeadline},
        {target.folder()}));
    return outcome.ok() ? "" : outcome.err;
  } catch (const trial::Rejection&) {
    return "";
  }
}

/// With a `function`, the fault must also be in that.
bool fails_alike(const std::string& program, const trial::Target& target, const trial::Fault& fault,
                 const std::string& function = "") {
  const std::string report = report_of(program, target, !function.empty());
  return is_of_kind(report, fault) && (function.empty() || has_frame(report, function));
}

/// How many bytes and blocks the program loses, in the sanitizer's words.
std::string losses_of(const std::string& program, const trial::Target& target) {
  const std::string report = report_of(program, target, false);
  return report.substr(std::min(report.rfind("SUMMARY: "), report.size()));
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

std::string straight_text(const Transcript& transcript, const trial::Target& target,
                          const trial::Fault& fault) {
  static const std::regex include(R"(#include (?!<(errno|fcntl|setjmp|stddef|stdint|unistd|sys/\w+)\.h>).*)");
  std::string text = heading(target, fault);
  for (const std::string& line : lines_of(read_file(target.source()))) {
    if (std::regex_match(line, include)) text += line + "\n";
  }
  text += start_of_main(transcript.document);
  for (const Transcript::Line& line : transcript.lines) text += "  " + line.text + "\n";
  return text + "  return 0;\n}\n";
}

std::optional<std::string> straight_line(const trial::Target& target, const trial::Fault& fault,
                                         const std::string& function, const std::string& cut) {
  if (fault.kind == trial::kWrongAnswer || function.empty() || !fs::exists(target.layout().facts()))
    return std::nullopt;
  std::optional<Transcript> transcript =
      transcript_of(target, facts::load_facts(target.layout().facts()), fault);
  const auto works = [&](const Transcript& one) {
    return fails_alike(straight_text(one, target, fault), target, fault, function);
  };
  if (transcript && fault.kind == "leak") transcript->free_blocks();
  if (!transcript || !works(*transcript)) return std::nullopt;
  if (fault.kind == "leak") {
    // A release whose argument was guessed wrong would lose more.
    const std::string text = straight_text(*transcript, target, fault);
    return losses_of(text, target) == losses_of(cut, target) ? std::optional(text) : std::nullopt;
  }
  int cuts = 0;
  for (size_t i = transcript->lines.size() - 1; i-- > 0 && cuts < kMostCuts;) {
    // Without what sets the library up for the document, it might fail alike by misuse.
    if (has_text(transcript->lines[i].text, target.description().isf + "(")) break;
    if (!transcript->lines[i].optional) continue;
    ++cuts;
    const Transcript fewer = transcript->without(i);
    if (!works(fewer)) continue;
    i -= transcript->lines.size() - fewer.lines.size() - 1;
    transcript = fewer;
  }
  return straight_text(*transcript, target, fault);
}

}  // namespace

bool is_of_kind(const std::string& report, const trial::Fault& fault) {
  return has_text(lower(report), lower(fault.kind));
}

bool has_frame(const std::string& report, const std::string& function) {
  return has_text(report, " in " + function + " ") || has_text(report, " in " + function + "(");
}

std::optional<std::string> reproducer_for(const trial::Target& target, const trial::Fault& fault,
                                          const std::string& function) {
  const std::optional<std::string> cut = cut_harness(target, fault);
  return cut ? straight_line(target, fault, function, *cut).value_or(*cut) : cut;
}

}  // namespace lorimer::triage

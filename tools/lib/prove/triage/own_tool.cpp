#include "prove/triage/own_tool.h"

#include "base/own_tmp.h"
#include "learn/traces/traces.h"
#include "prove/retell/retell.h"
#include "prove/trial/fault.h"
#include "target/prepare/file_kinds.h"

namespace lorimer::triage {
namespace {

constexpr size_t kMostTools = 4;
constexpr size_t kMostCommands = 5;
constexpr double kToolsDeadline = 5;

/// The programs of the project's own build that hold the function, but for its tests.
std::vector<Path> tools_with(const Path& tree, const std::string& function) {
  const std::string name = split(function, ":").back();
  std::vector<Path> tools;
  for (const Path& file : prepare::relative_files(tree)) {
    if (tools.size() == kMostTools) break;
    const bool runs = (fs::status(tree / file).permissions() & fs::perms::owner_exec) != fs::perms::none;
    if (!runs || file.has_extension() || prepare::is_off_limits(file) ||
        prepare::has_word(file.string(), "test* unittest*"))
      continue;
    const std::string content = read_file(tree / file);
    if (content.starts_with("\177ELF") && has_text(content, name)) tools.push_back(file);
  }
  return tools;
}

/// The plain ways to give it a file, and those in which it was recorded. A "<" stands for standard input.
std::vector<Strings> commands_for(const Path& tool, const traces::Traces& recorded, const Strings& passed) {
  std::vector<Strings> commands = {{kDocumentFile}, {"<", kDocumentFile}};
  for (const std::string& word : passed) {
    if (word.starts_with('-')) commands.push_back({word, kDocumentFile});
  }
  for (const traces::Trace& trace : recorded.traces) {
    if (trace.failed || Path(trace.client).stem() != tool.filename() || commands.size() >= kMostCommands)
      continue;
    Strings words = split(replace_all(trace.command, "<", "< "));
    std::ranges::replace_if(
        words, [](const Path& word) { return word.stem() == "input"; }, kDocumentFile);
    if (contains(words, kDocumentFile)) add_once(commands, words);
  }
  return commands;
}

std::string report_of(const Path& program, const Strings& words, const std::string& document) {
  const Scratch home;
  write_file(home / kDocumentFile, document);
  const auto redirection = std::ranges::find(words, "<");
  Command command = {.arguments = {program},
                     .environment = {{"ASAN_OPTIONS", "handle_abort=1:detect_leaks=0"},
                                     {"UBSAN_OPTIONS", kUndefinedOptions}},
                     .input = redirection == words.end() ? "" : document,
                     .deadline = kToolsDeadline};
  command.arguments.insert(command.arguments.end(), words.begin(), redirection);
  return run(sandboxed_with_own_tmp(command, {home.path()})).err;
}

/// The report's first frame that is in the project's sources.
std::string innermost_frame(const std::string& report, const Path& tree) {
  for (const std::string& line : lines_of(report)) {
    if (!trim(line).starts_with('#')) continue;
    const std::string file = split(split(line).back(), ":").at(0);
    std::error_code no_file;
    if (!file.starts_with("/usr/") && fs::is_regular_file(tree / file, no_file)) return line;
  }
  return "";
}

}  // namespace

std::string own_tool_for(const project::Layout& layout, const Errand& errand) {
  const auto& [tree, document, kind, function, words] = errand;
  // A tool may well not release what it has, and checks no answer.
  if (function.empty() || kind == "leak" || kind == trial::kWrongAnswer) return "";
  const traces::Traces recorded = traces::load_traces(layout.traces());
  for (const Path& tool : tools_with(tree, function)) {
    for (const Strings& arguments : commands_for(tool, recorded, words)) {
      const std::string report = report_of(tree / tool, arguments, document);
      if (!retell::is_of_kind(report, kind) || !retell::has_frame(innermost_frame(report, tree), function))
        continue;
      std::string command = shell_quote(("." / tool).string());
      for (const std::string& word : arguments) command += " " + (word == "<" ? word : shell_quote(word));
      return command;
    }
  }
  return "";
}

}  // namespace lorimer::triage

#include "target/prepare/diagnosis.h"

#include <array>

#include "base/error.h"

namespace lorimer::prepare {
namespace {

/// A complaint of a compiler, linker, shell or build system: the name stands between two texts.
struct Complaint {
  std::string_view before;
  std::string_view after;
  std::string_view kind;
};

constexpr std::array<Complaint, 15> kComplaints = {{
    {"fatal error: '", "' file not found", "the header"},
    {"cannot find -l", ":", "the library"},
    {"Could NOT find ", " (missing", "the package"},
    {"package configuration file provided by \"", "\"", "the package"},
    {"No package '", "' found", "the package"},
    {"Package '", "', required by", "the package"},
    {"ERROR: Dependency \"", "\" not found", "the package"},
    {"ERROR: Program '", "' not found", "the program"},
    {"library '", "' not found", "the library"},
    {"possibly undefined macro: ", "", "the autoconf macro"},
    {": ", ": command not found", "the program"},
    {": ", ": not found", "the program"},
    {"make: ", ": No such file or directory", "the program"},
    {"automake: error: cannot open < ", ": No such file or directory", "the makefile's part"},
    {"No such file or directory: '/", "'", "the file"},
}};

constexpr std::array<Complaint, 3> kUnknownFlags = {{
    {"error: unknown argument: '", "'"},
    {"error: unknown argument '", "'; did you mean"},
    {"error: unsupported option '", "'"},
}};

std::string name_in(const std::string& line, const Complaint& complaint) {
  const size_t end = complaint.after.empty() ? line.size() : line.rfind(complaint.after);
  if (end == std::string::npos || end < complaint.before.size()) return "";
  const size_t start = line.rfind(complaint.before, end - complaint.before.size());
  if (start == std::string::npos) return "";
  const std::string name =
      line.substr(start + complaint.before.size(), end - start - complaint.before.size());
  return has_text(name, " ") ? "" : name;
}

std::vector<Missing> missing_in(const std::string& line) {
  std::vector<Missing> all;
  for (const Complaint& complaint : kComplaints) {
    if (const std::string name = name_in(line, complaint); !name.empty())
      all.push_back({complaint.kind, name});
  }
  return all;
}

Strings missing_dependencies(std::string_view log) {
  constexpr std::string_view kConfigureError = "configure: error: ";
  Strings missing;
  for (const std::string& line : lines_of(log)) {
    for (const Missing& one : missing_in(line)) add_once(missing, fmt::format("{} {}", one.kind, one.name));
    if (line.starts_with(kConfigureError) && !line.ends_with(":")) {
      add_once(missing, fmt::format("what configure asks for (\"{}\")", line.substr(kConfigureError.size())));
    }
  }
  return missing;
}

}  // namespace

std::vector<Missing> missing_things(std::string_view log) {
  std::vector<Missing> all;
  for (const std::string& line : lines_of(log)) append(all, missing_in(line));
  return all;
}

Strings missing_names(std::string_view log) {
  Strings names;
  for (const Missing& one : missing_things(log)) add_once(names, one.name);
  return names;
}

std::string missing_dependency_advice(std::string_view log) {
  const Strings missing = missing_dependencies(log);
  if (missing.empty()) return "";
  return fmt::format("\nMissing: {}. Install it, or list its package under `packages` in a recipe.",
                     join(missing, ", "));
}

Strings remedies(std::string_view log) {
  Strings lines;
  const auto add_flag = [&](std::string_view complaint, std::string_view flag) {
    if (has_text(log, complaint)) lines.push_back(fmt::format("WRAPPER_CFLAGS+=' {}'", flag));
  };
  add_flag("multiple definition of", "-fcommon");
  add_flag("should return a value [-Wreturn-type]", "-Wno-error=return-type");
  add_flag("should not return a value [-Wreturn-type]", "-Wno-error=return-type");
  for (const std::string& line : lines_of(log)) {
    for (const Complaint& complaint : kUnknownFlags) {
      const std::string flag = name_in(line, complaint);
      if (!flag.empty()) add_once(lines, "export WRAPPER_DROP+=" + shell_quote(" " + flag));
    }
  }
  return lines;
}

}  // namespace lorimer::prepare

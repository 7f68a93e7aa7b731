#include "ship/handover/test_hook.h"

#include <array>

#include "base/json.h"
#include "base/template.h"
#include "base/text.h"

namespace lorimer::handover {
namespace {

struct BuildFile {
  const char* name;
  /// A word of the commands that read it.
  const char* command;
  const char* hook;
  /// For make: where the sources are, and the goal that runs the tests if it is always the same.
  const char* sources = ".";
  const char* goal = "";
};

constexpr std::array<BuildFile, 7> kBuildFiles = {
    {{"CMakeLists.txt", "cmake", "hook.cmake"},
     {"meson.build", "meson", "hook.meson"},
     {"Makefile.am", "configure", "hook.make", "$(srcdir)", "check-local"},
     {"Makefile.in", "configure", "hook.make", "@srcdir@"},
     {"GNUmakefile", "make", "hook.make"},
     {"Makefile", "make", "hook.make"},
     {"makefile", "make", "hook.make"}}};

/// Whether the goal has a rule to which one more prerequisite does no harm: it links or runs none of them.
bool takes_prerequisite(const Strings& lines, const std::string& goal) {
  auto line = std::ranges::find_if(lines, [&](const std::string& one) {
    const size_t colon = one.find(':');
    return !one.starts_with('\t') && colon != std::string::npos && !has_text(one, "::") &&
           !has_text(one, "=") && contains(split(one.substr(0, colon)), goal);
  });
  if (line == lines.end()) return false;
  std::string rule = *line;
  while (++line != lines.end() && (line->starts_with('\t') || rule.ends_with('\\'))) rule += "\n" + *line;
  const bool is_phony = std::ranges::any_of(lines, [&](const std::string& one) {
    return one.starts_with(".PHONY") && contains(split(one, " \t\r:"), goal);
  });
  return !has_text(rule, "$^") && !has_text(rule, "$+") && !has_text(rule, "$?") &&
         (is_phony || (has_text(rule, "\n\t") && !has_text(rule, "$@")));
}

std::optional<TestHook> hook_in(const BuildFile& file, std::string text, const std::string& folder) {
  if (has_text(text, "fuzz-replay")) return TestHook{file.name, text};
  std::string goal = file.goal;
  for (const char* usual : {"check", "test"}) {
    if (goal.empty() && takes_prerequisite(lines_of(text), usual)) goal = usual;
  }
  if (goal.empty() && std::string_view(file.hook) == "hook.make") return std::nullopt;
  std::string lines = render(Path("oss-fuzz-templates/repository") / file.hook,
                             {{"folder", folder}, {"goal", goal}, {"sources", file.sources}});
  if (!text.ends_with('\n')) lines.insert(0, "\n");
  text += has_text(text, "\r\n") ? replace_all(lines, "\n", "\r\n") : lines;
  return TestHook{file.name, text};
}

}  // namespace

std::optional<TestHook> test_hook(const Path& sources, const std::string& build, const std::string& folder) {
  const BuildFile* chosen = nullptr;
  for (const BuildFile& file : kBuildFiles) {
    if (!fs::is_regular_file(sources / file.name)) continue;
    if (chosen == nullptr || (!has_text(build, chosen->command) && has_text(build, file.command)))
      chosen = &file;
  }
  return chosen == nullptr ? std::nullopt : hook_in(*chosen, read_file(sources / chosen->name), folder);
}

}  // namespace lorimer::handover

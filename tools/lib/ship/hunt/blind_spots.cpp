#include "ship/hunt/blind_spots.h"

#include "base/process.h"
#include "base/regex.h"
#include "learn/facts/facts.h"

namespace lorimer::hunt {
namespace {

/// The project's functions, and the sanitizer's stand-ins for the C library's.
std::set<std::string> seen_functions(const project::Layout& layout, const ossfuzz::Target& target) {
  std::set<std::string> names;
  for (const auto& [key, code] : facts::load_facts(layout.facts()).code)
    names.insert(key.substr(key.rfind(':') + 1));
  for (const std::string& symbol :
       lines_of(run_checked({.arguments = {"nm", "--defined-only", "-P", target.executable}}).out))
    names.insert(symbol.substr(0, symbol.find(' ')));
  return names;
}

}  // namespace

std::string unseen_writer(const project::Layout& layout, const ossfuzz::Target& target,
                          const std::string& trace) {
  static const std::regex origin = regex_of(R"(allocation of '(\w+)[^\n]*\n +#0 \S+ ([^:\n]+))");
  std::smatch match;
  if (!std::regex_search(trace, match, origin)) return "";
  const std::string variable = match[1];
  // After inlining, the variable may belong to any function of that file.
  const Path file = sources_of(target, project::load_project(layout).name) / match.str(2);
  if (!fs::exists(file)) return "";
  const std::regex call = regex_of(fmt::format(R"((\w+)\((?:{0},|(?:[^()]*, *)?&{0}\b))", variable));
  const std::set<std::string> seen = seen_functions(layout, target);
  for (const std::string& line : lines_of(read_file(file))) {
    if (has_text(line, variable) && std::regex_search(line, match, call) && !seen.contains(match[1]))
      return match[1];
  }
  return "";
}

}  // namespace lorimer::hunt

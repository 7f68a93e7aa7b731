#include "ship/hunt/blind_spots.h"

#include <regex>

#include "base/process.h"

namespace lorimer::hunt {

std::string unseen_writer(const project::Layout& layout, const ossfuzz::Target& target,
                          const std::string& trace) {
  static const std::regex origin(R"(allocation of '(\w+)[^\n]*\n +#0 \S+ ([^:\n]+))");
  std::smatch match;
  if (!std::regex_search(trace, match, origin) || !fs::exists(layout.source() / match.str(2))) return "";
  const std::string variable = match[1];
  Strings lines = lines_of(read_file(layout.source() / match.str(2)));
  std::erase_if(lines, [&](const std::string& line) {
    return !has_text(line, "&" + variable) && !has_text(line, "(" + variable + ",");
  });
  // The sanitizer's stand-ins are defined in the target itself.
  const Outcome imports =
      run_checked({.arguments = {"nm", "--dynamic", "--undefined-only", "-P", target.executable}});
  for (const std::string& symbol : lines_of(imports.out)) {
    std::string name = symbol.substr(0, symbol.find_first_of("@ "));
    const auto passes_it = [&](const std::string& line) {
      const size_t call = line.find(name + "(");
      return call != std::string::npos && line.find(variable, call + name.size()) != std::string::npos;
    };
    if (std::ranges::any_of(lines, passes_it)) return name;
  }
  return "";
}

}  // namespace lorimer::hunt

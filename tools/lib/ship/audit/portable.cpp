#include "ship/audit/portable.h"

#include <fmt/format.h>

#include "base/regex.h"

namespace lorimer::audit {
namespace {

std::string include_line(const Path& file) {
  return fmt::format("#include \"{}\"\n", file.string());
}

}  // namespace

std::string portable_text(const Path& root, const Path& harness, bool in_cxx, const Strings& helpers) {
  static const std::regex quoted = regex_of(R"re(\s*#\s*include\s*"([^"]+)".*\r?)re");
  static const std::regex standard = regex_of(R"(<c(assert|ctype|limits|std(def|int|io|lib)|string)>)");
  static const std::regex linkage = regex_of(R"(extern\s+"C"\s+(?=\w))");
  std::string text;
  for (const std::string& line : lines_of(read_file(root / harness))) {
    std::smatch match;
    const Path beside =
        std::regex_match(line, match, quoted) ? (root / harness).parent_path() / match.str(1) : "";
    // Many a .cc file is C but for these two.
    text += fs::is_regular_file(beside) ? include_line(beside)
            : in_cxx                    ? line + "\n"
                     : std::regex_replace(std::regex_replace(line, standard, "<$1.h>"), linkage, "") + "\n";
  }
  for (const std::string& helper : helpers) text += include_line(root / helper);
  return text;
}

}  // namespace lorimer::audit

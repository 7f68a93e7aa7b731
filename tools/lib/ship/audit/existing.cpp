#include "ship/audit/existing.h"

#include <regex>

namespace lorimer::audit {
namespace {

bool defines(const std::string& code, const std::string& function) {
  for (size_t at = code.find(function); at != std::string::npos; at = code.find(function, at + 1)) {
    const size_t line = code.rfind('\n', at) + 1;
    const std::string before = trim(code.substr(line, at - line));
    const size_t open = code.find_first_not_of(" \t\r\n", at + function.size());
    const size_t end = code.find_first_of(";{", at);
    if ((before.empty() || before.ends_with("int")) && end != std::string::npos && code[open] == '(' &&
        code[end] == '{')
      return true;
  }
  return false;
}

bool is_harness(const Path& file) {
  return contains(split(".c .cc .cpp .cxx"), file.extension()) &&
         defines(read_file(file), "LLVMFuzzerTestOneInput");
}

std::string include_line(const Path& file) {
  return fmt::format("#include \"{}\"", file.string());
}

}  // namespace

std::vector<Path> existing_harnesses(const Path& root) {
  std::vector<Path> found;
  for (const Path& file : files_below(root)) {
    const Path name = file.lexically_relative(root);
    if (!name.string().starts_with('.') && is_harness(file)) found.push_back(name);
  }
  return found;
}

std::string portable_text(const Path& root, const Path& harness) {
  static const std::regex quoted(R"re(\s*#\s*include\s*"([^"]+)".*\r?)re");
  static const std::regex standard(R"(<c(assert|ctype|limits|std(def|int|io|lib)|string)>)");
  static const std::regex linkage(R"(extern\s+"C"\s+(?=\w))");
  std::string text;
  for (const std::string& line : lines_of(read_file(root / harness))) {
    std::smatch match;
    const Path beside =
        std::regex_match(line, match, quoted) ? (root / harness).parent_path() / match.str(1) : "";
    // Many a .cc file is C but for these two.
    text += fs::is_regular_file(beside)
                ? include_line(beside)
                : std::regex_replace(std::regex_replace(line, standard, "<$1.h>"), linkage, "");
    text += "\n";
  }
  return text;
}

std::string helpers_of(const Path& root, const Path& harness) {
  const Path folder = (root / harness).parent_path();
  std::string text;
  for (const Path& file : files_below(folder)) {
    if (file.parent_path() == folder && file.extension() == ".c" && !is_harness(file) &&
        !defines(read_file(file), "main"))
      text += include_line(file) + "\n";
  }
  return text;
}

}  // namespace lorimer::audit

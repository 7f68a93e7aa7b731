#include "base/yaml.h"

#include <yaml-cpp/depthguard.h>

#include <set>

#include "base/text.h"

namespace lorimer::yaml {
namespace {

/// What editors and web pages leave in a line unseen, and the parser's own message does not name.
std::string hidden_cause(const std::string& text, size_t line_index) {
  const Strings lines = lines_of(text);
  const std::string line = line_index < lines.size() ? lines[line_index] : "";
  if (has_text(text, "\r") && !has_text(text, "\n")) return "its lines end with CR alone";
  if (line.starts_with('\t')) return "the line is indented with a tab; use spaces";
  if (has_text(text, ":\u00a0")) return "a no-break space follows a colon; use a plain one";
  return line.starts_with("```") ? "the line is a Markdown fence; remove it" : "";
}

}  // namespace

void fail(const YAML::Node& place, std::string_view cause) {
  throw Error("{}: {}", place.Mark().line + 1, cause);
}

YAML::Node parse(const Path& file) {
  constexpr uintmax_t kLargestFile = 1 << 20;
  if (fs::is_regular_file(file) && fs::file_size(file) > kLargestFile)
    throw Error("{}: larger than the limit of 1 MiB", file.string());
  const std::string text = read_file(file);
  try {
    YAML::Node root = YAML::Load(text);
    if (root.IsNull()) throw Error("{}: the file is empty", file.string());
    return root;
  } catch (const YAML::DeepRecursion& error) {
    throw Error("{}:{}: nested deeper than the limit of {} levels", file.string(), error.mark.line + 1,
                error.depth());
  } catch (const YAML::Exception& error) {
    const std::string cause = hidden_cause(text, error.mark.line);
    throw Error("{}:{}: not valid YAML: {}", file.string(), error.mark.line + 1,
                cause.empty() ? error.msg : cause);
  }
}

void check_keys(const YAML::Node& mapping, std::string_view known) {
  if (!mapping.IsMap()) fail(mapping, "expected \"key: value\" lines");
  const Strings keys = split(known, ", ");
  std::set<std::string> seen;
  for (const auto& entry : mapping) {
    const std::string& key = entry.first.Scalar();
    if (!contains(keys, key)) fail(entry.first, fmt::format("unknown key \"{}\"; known: {}", key, known));
    if (!seen.insert(key).second) fail(entry.first, fmt::format("key \"{}\" is given twice", key));
  }
}

}  // namespace lorimer::yaml

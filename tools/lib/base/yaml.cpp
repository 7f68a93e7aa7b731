#include "base/yaml.h"

#include <yaml-cpp/depthguard.h>

#include <set>

#include "base/text.h"

namespace lorimer::yaml {

void fail(const YAML::Node& place, std::string_view cause) {
  throw Error("{}: {}", place.Mark().line + 1, cause);
}

YAML::Node parse(const Path& file) {
  constexpr uintmax_t kLargestFile = 1 << 20;
  if (fs::is_regular_file(file) && fs::file_size(file) > kLargestFile)
    throw Error("{}: larger than the limit of 1 MiB", file.string());
  try {
    YAML::Node root = YAML::Load(read_file(file));
    if (root.IsNull()) throw Error("{}: the file is empty", file.string());
    return root;
  } catch (const YAML::DeepRecursion& error) {
    throw Error("{}:{}: nested deeper than the limit of {} levels", file.string(), error.mark.line + 1,
                error.depth());
  } catch (const YAML::Exception& error) {
    throw Error("{}:{}: not valid YAML: {}", file.string(), error.mark.line + 1, error.msg);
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

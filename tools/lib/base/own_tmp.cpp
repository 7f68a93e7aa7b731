#include "base/own_tmp.h"

#include <set>

namespace lorimer {
namespace {

std::set<std::string> entries_named_by(const Command& command) {
  constexpr std::string_view kTmp = "/tmp/";
  const char* const search = std::getenv("PATH");
  Strings texts = split(search == nullptr ? "" : search, ":");
  append(texts, command.arguments);
  for (const auto& [name, value] : command.environment) texts.push_back(value);

  std::set<std::string> entries;
  for (const std::string& text : texts) {
    const size_t start = text.find(kTmp);
    if (start != std::string::npos)
      entries.insert(text.substr(start, text.find('/', start + kTmp.size()) - start));
  }
  entries.erase(std::string(kTmp));
  return entries;
}

}  // namespace

Command sandboxed_with_own_tmp(const Command& command, const std::vector<Path>& writable) {
  Command confined = sandboxed(command, writable);
  if (why_no_sandbox()) return confined;
  Strings mounts = {"--tmpfs", "/tmp"};
  for (const std::string& entry : entries_named_by(confined)) append(mounts, {"--ro-bind-try", entry, entry});
  // The writable folders are mounted last, since they may lie inside those entries.
  Strings& arguments = confined.arguments;
  arguments.insert(std::find(arguments.begin(), arguments.end(), "--bind"), mounts.begin(), mounts.end());
  return confined;
}

}  // namespace lorimer

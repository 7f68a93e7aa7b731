#include "measure/mutation/entry_name.h"

#include "base/error.h"
#include "base/text.h"

namespace lorimer::mutation {

EntryName::EntryName(const Path& file) {
  for (const std::string& part : split(file.filename().string(), ",")) {
    // What follows these speaks of another queue.
    if (part.starts_with("orig:") || part.starts_with("sync:")) break;
    const std::string value = part.substr(part.find(':') + 1);
    if (part.starts_with("id:")) id = value;
    if (part.starts_with("src:") || part.starts_with("from:")) parent = value.substr(0, value.find('+'));
    new_edges = new_edges || part == "+cov";
    by_model = by_model || part == "op:llm";
  }
}

std::string describe_find(unsigned reply, std::string_view use, std::string_view parent) {
  return fmt::format("op:llm,reply:{},use:{},from:{}", reply, use, parent);
}

}  // namespace lorimer::mutation

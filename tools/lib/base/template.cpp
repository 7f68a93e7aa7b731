#include "base/template.h"

#include <kainjow/mustache.hpp>

#include "base/json.h"
#include "base/text.h"

namespace lorimer {
namespace {

namespace mustache = kainjow::mustache;

mustache::data convert(const Json& value) {
  if (value.is_object()) {
    mustache::data object;
    for (const auto& [key, member] : value.items()) object.set(key, convert(member));
    return object;
  }
  if (value.is_array()) {
    mustache::data list(mustache::data::type::list);
    for (const Json& item : value) list.push_back(convert(item));
    return list;
  }
  if (value.is_number()) return {value.dump()};
  if (is_blank(value)) return {false};
  return value.is_string() ? mustache::data(value.get<std::string>()) : mustache::data(true);
}

}  // namespace

std::string render(const Path& name, const Json& values) {
  const Path file = resource(name);
  mustache::mustache page(read_file(file));
  if (!has_text(name.filename().string(), ".html")) {
    page.set_custom_escape([](const std::string& text) { return text; });
  }
  mustache::data data = convert(values);
  for (const Path& partial : files_below(file.parent_path())) {
    data.set(partial.filename(), mustache::partial([partial] { return read_file(partial); }));
  }
  std::string text = page.render(data);
  if (!page.is_valid()) throw Error("{}: {}", file.string(), page.error_message());
  return text;
}

}  // namespace lorimer

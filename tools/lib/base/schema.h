// A JSON Schema of any record, made from the same list of fields by which json.h writes it.
#pragma once

#include <boost/core/demangle.hpp>

#include "base/json.h"
#include "base/text.h"

namespace lorimer {

class Schema {
 public:
  /// Of a whole file, with its `format`.
  template <Record T>
  static Json of_file(std::string_view title) {
    Schema schema;
    Json root = schema.of_record<T>();
    root["properties"]["format"] = {{"const", kFormat}};
    root["required"].push_back("format");
    root.update({{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                 {"title", title},
                 {"$defs", schema.definitions_}});
    return root;
  }

 private:
  template <Record T>
  Json of_record() {
    Json object = {{"type", "object"}, {"required", Json::array()}};
    const T blank = {};
    for_each_field(blank, [&]<class Field>(std::string_view name, const Field& /*field*/) {
      object["properties"][name] = of<Field>();
      if constexpr (!requires { T::sparse; }) object["required"].push_back(name);
    });
    return object;
  }

  template <class T>
  Json of() {
    if constexpr (Record<T>) {
      const std::string name =
          replace_all(replace_all(boost::core::demangle(typeid(T).name()), "lorimer::", ""), "::", ".");
      // The place is taken first, since a record may hold others of its kind.
      if (definitions_.emplace(name, true).second) definitions_[name] = of_record<T>();
      return {{"$ref", "#/$defs/" + name}};
    } else if constexpr (NamedEnum<T>) {
      return {{"enum", value_names(T{})}};
    } else if constexpr (std::is_same_v<T, std::string>) {
      return {{"type", "string"}};
    } else if constexpr (std::is_arithmetic_v<T>) {
      return {{"type", std::is_same_v<T, bool> ? "boolean" : std::is_integral_v<T> ? "integer" : "number"}};
    } else if constexpr (requires(T held) { held.has_value(); }) {
      return {{"anyOf", {of<typename T::value_type>(), {{"type", "null"}}}}};
    } else if constexpr (requires { typename T::mapped_type; }) {
      return {{"type", "object"}, {"additionalProperties", of<typename T::mapped_type>()}};
    } else {
      return {{"type", "array"}, {"items", of<typename T::value_type>()}};
    }
  }

  Json definitions_ = Json::object();
};

}  // namespace lorimer

// YAML files that people write, read strictly: a misspelt key or a wrong type is an error with its line.
#pragma once

#include <yaml-cpp/yaml.h>

#include <map>
#include <vector>

#include "base/files.h"
#include "base/record.h"

namespace lorimer {
namespace yaml {

[[noreturn]] void fail(const YAML::Node& place, std::string_view cause);

/// Parses a file that must hold a mapping.
YAML::Node parse(const Path& file);

/// Refuses keys that are repeated, or missing from the comma-separated `known`.
void check_keys(const YAML::Node& mapping, std::string_view known);

template <class T>
void read(const YAML::Node& node, T& value);

template <class T>
void read(const YAML::Node& node, std::optional<T>& value) {
  read(node, value.emplace());
}

/// A lone value counts as a list of one.
template <class T>
void read(const YAML::Node& node, std::vector<T>& list) {
  list.clear();
  if (!node.IsSequence()) return read(node, list.emplace_back());
  for (const YAML::Node& item : node) read(item, list.emplace_back());
}

template <class T>
void read(const YAML::Node& node, std::map<std::string, T>& map) {
  if (!node.IsMap()) fail(node, "expected \"key: value\" lines");
  for (const auto& entry : node) read(entry.second, map[entry.first.Scalar()]);
}

template <class T>
void read(const YAML::Node& node, T& value) {
  if constexpr (Record<T>) {
    check_keys(node, T::field_names);
    for_each_field(value, [&](std::string_view name, auto& field) {
      const YAML::Node child = node[std::string(name)];
      if (child && !child.IsNull()) read(child, field);
    });
  } else if constexpr (NamedEnum<T>) {
    try {
      value = value_named<T>(node.Scalar());
    } catch (const Error& error) {
      fail(node, error.what());
    }
  } else if (!YAML::convert<T>::decode(node, value)) {
    if constexpr (std::is_same_v<T, bool>) fail(node, "expected true or false");
    fail(node, std::is_arithmetic_v<T> ? "expected a number" : "expected text");
  }
}

}  // namespace yaml

/// Reads `file` over `value`, whose fields stand where the file is silent.
template <Record T>
T load_yaml(const Path& file, T value = {}) {
  const YAML::Node root = yaml::parse(file);
  try {
    yaml::read(root, value);
  } catch (const Error& error) {
    throw Error("{}:{}", file.string(), error.what());
  }
  return value;
}

}  // namespace lorimer

// JSON files. This header is slow to compile: include it from source files that load or save.
#pragma once

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/record.h"

namespace lorimer {

using Json = nlohmann::json;

/// The `format` that this version writes, and the newest that it reads.
inline constexpr int kFormat = 1;

/// Text of any JSON value. Bytes that are not UTF-8 become U+FFFD. An indent of -1 gives one line.
std::string json_text(const Json& value, int indent = 1);

/// Throws a Json::exception if the text is not JSON.
Json parse_json(std::string_view text);
/// A discarded value if the text is not JSON.
Json try_json(std::string_view text);

/// Reads an object and checks its `format`.
Json read_document(const Path& file);

/// Adds `format` and writes the object whole. An empty path means standard output.
void write_document(const Path& file, Json document);

template <class T>
T load(const Path& file) {
  const Json document = read_document(file);
  try {
    return document.get<T>();
  } catch (const std::exception& error) {
    throw Error("{}: {}", file.string(), error.what());
  }
}

template <class T>
void save(const Path& file, const T& value) {
  write_document(file, Json(value));
}

/// Whether a sparse record leaves this value out.
bool is_blank(const Json& value);

}  // namespace lorimer

template <lorimer::Record T>
struct nlohmann::adl_serializer<T> {
  static void to_json(json& object, const T& record) {
    object = json::object();
    lorimer::for_each_field(record, [&](std::string_view name, const auto& field) {
      json value = field;
      if constexpr (requires { T::sparse; }) {
        if (lorimer::is_blank(value)) return;
      }
      object[name] = std::move(value);
    });
  }

  static void from_json(const json& object, T& record) {
    if (!object.is_object()) throw lorimer::Error("expected an object, found {}", object.type_name());
    lorimer::for_each_field(record, [&](std::string_view name, auto& field) {
      const auto found = object.find(name);
      if (found == object.end()) return;
      try {
        found->get_to(field);
      } catch (const std::exception& error) {
        throw lorimer::Error("{}: {}", name, error.what());
      }
    });
  }
};

template <lorimer::NamedEnum E>
struct nlohmann::adl_serializer<E> {
  static void to_json(json& text, E value) { text = lorimer::name_of(value); }
  static void from_json(const json& text, E& value) {
    value = lorimer::value_named<E>(text.get<std::string>());
  }
};

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(json& value, const std::optional<T>& held) { value = held ? json(*held) : json(); }
  static void from_json(const json& value, std::optional<T>& held) {
    held = value.is_null() ? std::nullopt : std::optional<T>(value.get<T>());
  }
};

// Names for the fields of a structure and the values of an enum. json.h and yaml.h read and write
// whatever is described this way, so a file's format is its structure's definition.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "base/error.h"

/// Lists a structure's stored fields. A key missing from a file keeps the field's default.
#define LORIMER_FIELDS(...)                                     \
  static constexpr std::string_view field_names = #__VA_ARGS__; \
  auto fields() {                                               \
    return std::tie(__VA_ARGS__);                               \
  }                                                             \
  auto fields() const {                                         \
    return std::tie(__VA_ARGS__);                               \
  }

/// The same, but empty, false and zero fields are not written. Their defaults must be those values.
#define LORIMER_SPARSE_FIELDS(...)     \
  static constexpr bool sparse = true; \
  LORIMER_FIELDS(__VA_ARGS__)

/// Spells an enum's values, in their order.
#define LORIMER_NAMES(Enum, ...)                           \
  constexpr auto value_names(Enum) {                       \
    return std::to_array<std::string_view>({__VA_ARGS__}); \
  }

namespace lorimer {

template <class T>
concept Record = requires {
  T::field_names;
};

template <class T>
concept NamedEnum = std::is_enum_v<T> && requires(T value) {
  value_names(value);
};

/// Calls `visit(name, field)` for each field.
template <class T, class Visit>
void for_each_field(T& record, Visit visit) {
  std::string_view rest = T::field_names;
  const auto next_name = [&rest] {
    rest.remove_prefix(rest.find_first_not_of(", "));
    const std::string_view name = rest.substr(0, rest.find(','));
    rest.remove_prefix(name.size());
    return name;
  };
  std::apply([&](auto&... field) { (visit(next_name(), field), ...); }, record.fields());
}

template <NamedEnum E>
std::string name_of(E value) {
  return std::string(value_names(value).at(static_cast<size_t>(value)));
}

template <NamedEnum E>
E value_named(std::string_view name) {
  std::string known;
  size_t index = 0;
  for (const std::string_view candidate : value_names(E{})) {
    if (candidate == name) return static_cast<E>(index);
    known += fmt::format("{}{}", index++ == 0 ? "" : ", ", candidate);
  }
  throw Error("\"{}\" is not one of: {}", name, known);
}

}  // namespace lorimer

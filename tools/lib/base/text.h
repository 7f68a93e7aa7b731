#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace lorimer {

using Strings = std::vector<std::string>;

/// The non-empty pieces between any of the `separators`.
Strings split(std::string_view text, std::string_view separators = " \t\r\n");

/// Every line, empty ones too, without its line end.
Strings lines_of(std::string_view text);

std::string join(const Strings& pieces, std::string_view separator);
std::string trim(std::string_view text);
std::string lower(std::string_view text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);
std::string last_lines(std::string_view text, size_t count);

/// Whether it holds no control character but white space.
bool is_text(std::string_view bytes);

/// One word for a POSIX shell.
std::string shell_quote(std::string_view word);

/// Sixteen hexadecimal digits that depend on the content alone. For names and caches, not for security.
std::string fingerprint(std::string_view content);

/// Seconds in "90", "60s", "1.5h" or "1h30m"; the units are s, m, h and d.
double parse_duration(std::string_view text);

inline bool has_text(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

template <class List, class Item>
bool contains(const List& list, const Item& item) {
  return std::find(std::begin(list), std::end(list), item) != std::end(list);
}

template <class T>
void append(std::vector<T>& list, const std::vector<T>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

template <class T>
void add_once(std::vector<T>& list, const std::type_identity_t<T>& item) {
  if (!contains(list, item)) list.push_back(item);
}

}  // namespace lorimer

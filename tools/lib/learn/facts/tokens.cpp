#include "learn/facts/tokens.h"

#include "base/regex.h"
#include "learn/facts/facts.h"

namespace lorimer::facts {
namespace {

constexpr size_t kLongestToken = 32;
constexpr size_t kLongestConstant = 400;

/// Of a number, a character, or such shifted and joined.
std::optional<uint64_t> value_of(Node constant) {
  const Node node = constant.bare();
  const std::string_view text = node.text();
  if (node.is("char_literal") && text.size() == 3) return static_cast<uint8_t>(text[1]);
  if (text == "'\\0'") return 0;
  if (!node.is("binary_expression")) return literal_value(text);
  const std::optional<uint64_t> left = value_of(node["left"]);
  const std::optional<uint64_t> right = left ? value_of(node["right"]) : std::nullopt;
  if (!left || !right) return std::nullopt;
  const std::string_view sign = node["operator"].text();
  if (sign == "<<" && *right < 32) return *left << *right;
  if (sign == "&") return *left & *right;
  return sign == "|" || sign == "+" ? std::optional(*left + *right) : std::nullopt;
}

std::string escaped(uint64_t byte) {
  return fmt::format("\\{:03o}", byte);
}

/// The text of a list such as {'I', 'D', 0} or {0x89, 0x50}.
std::string list_as_text(Node list) {
  std::string text;
  const std::vector<Node> items = list.children();
  if (items.size() > kLongestToken) return "";
  for (const Node& item : items) {
    const std::optional<uint64_t> value = value_of(item);
    if (!value || *value > UINT8_MAX) return "";
    if (*value != 0 || &item != &items.back()) text += escaped(*value);
  }
  return text.size() > escaped(0).size() ? text : "";
}

}  // namespace

std::string token_in(Node literal) {
  return literal.is("initializer_list") ? list_as_text(literal) : token_in(literal.text());
}

std::string token_in(std::string_view text) {
  static const std::regex written = regex_of(
      R"(%[-+ #!\d.*]*[lz]*[cdfgipsux]|[a-z]{2} +\w|\w +[a-z]{2}|^[a-z]{4,}:? .*\\n$|\.c$|^'(.|\\.*)'$)");
  if (!text.starts_with('"') || text.size() < 4 || text.size() > kLongestToken) return "";
  const std::string inside(text.substr(1, text.size() - 2));
  if (std::regex_search(inside, written)) return "";
  return inside.starts_with('\'') && inside.ends_with('\'') ? inside.substr(1, inside.size() - 2) : inside;
}

std::vector<std::string> magic_tokens(Node constant) {
  const uint64_t value = constant.text().size() > kLongestConstant ? 0 : value_of(constant).value_or(0);
  if (value < 1 << 24 || value > UINT32_MAX) return {};
  Strings bytes;
  for (const int shift : {24, 16, 8, 0}) bytes.push_back(escaped((value >> shift) & UINT8_MAX));
  // Masks and limits are mostly zeros or ones.
  if (std::ranges::count(bytes, escaped(0)) + std::ranges::count(bytes, escaped(UINT8_MAX)) > 1) return {};
  return {join(bytes, ""), join({bytes.rbegin(), bytes.rend()}, "")};
}

}  // namespace lorimer::facts

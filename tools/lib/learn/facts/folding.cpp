#include "learn/facts/folding.h"

namespace lorimer::facts {
namespace {

/// Unsigned, so that overflow wraps.
std::optional<long> apply(std::string_view op, unsigned long left, unsigned long right) {
  constexpr unsigned long kBits = 64;
  if (op == "|") return left | right;
  if (op == "&") return left & right;
  if (op == "^") return left ^ right;
  if (op == "+") return left + right;
  if (op == "-") return left - right;
  if (op == "*") return left * right;
  if (op == "~") return ~right;
  if (op == "<<" && right < kBits) return left << right;
  if (op == ">>" && right < kBits) return left >> right;
  return std::nullopt;
}

}  // namespace

std::optional<long> folded(Node expression, const Facts& api) {
  const Node node = expression.bare();
  if (node.is("number_literal")) return literal_value(node.text());
  if (node.is("identifier")) return api.value_of(std::string(node.text()));
  if (node.is("char_literal") && node.text().size() == 3) return node.text()[1];
  // The grammar takes `(name)(value)` for a call, and `(name) - 1` for a difference.
  const auto is_type = [&](Node name) {
    return name.is("parenthesized_expression") &&
           api.types.typedefs.contains(std::string(name.bare().text()));
  };
  if (is_type(node["function"])) {
    const std::vector<Node> arguments = node["arguments"].children();
    return arguments.size() == 1 ? folded(arguments[0], api) : std::nullopt;
  }
  const bool unary = node.is("unary_expression");
  if (!unary && !node.is("binary_expression")) return std::nullopt;
  const std::optional<long> right = folded(node[unary ? "argument" : "right"], api);
  if (!right) return std::nullopt;
  const std::optional<long> left = unary || is_type(node["left"]) ? 0 : folded(node["left"], api);
  return left ? apply(node["operator"].kind(), *left, *right) : std::nullopt;
}

}  // namespace lorimer::facts

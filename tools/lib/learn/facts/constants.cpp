#include "learn/facts/constants.h"

namespace lorimer::facts {
namespace {

constexpr std::string_view kProbe = "lorimer_value_of_";

bool is_balanced_expression(std::string_view body) {
  int depth = 0;
  char quote = 0;
  for (size_t at = 0; at < body.size() && depth >= 0; ++at) {
    const char letter = body[at];
    if (quote != 0) {
      at += letter == '\\' ? 1 : 0;
      if (letter == quote) quote = 0;
    } else if (letter == '"' || letter == '\'') {
      quote = letter;
    } else if (letter == '{' || letter == '}' || letter == ';') {
      return false;
    } else {
      depth += (letter == '(' || letter == '[' ? 1 : 0) - (letter == ')' || letter == ']' ? 1 : 0);
    }
  }
  return depth == 0 && quote == 0;
}

/// The bytes of a literal as clang prints it: with simple escapes, and octal ones of three digits.
std::string bytes_of(std::string_view literal) {
  constexpr std::string_view kLetters = "abfnrtv";
  constexpr std::string_view kControls = "\a\b\f\n\r\t\v";
  std::string bytes;
  for (size_t at = 1; at + 1 < literal.size(); ++at) {
    if (literal[at] != '\\') {
      bytes += literal[at];
    } else if (std::isdigit(static_cast<unsigned char>(literal[++at])) != 0) {
      bytes += static_cast<char>(std::stoi(std::string(literal.substr(at, 3)), nullptr, 8));
      at += 2;
    } else {
      const size_t control = kLetters.find(literal[at]);
      bytes += control == std::string_view::npos ? literal[at] : kControls[control];
    }
  }
  return bytes;
}

}  // namespace

std::vector<Macro> expression_macros(const std::vector<Macro>& macros) {
  std::set<std::string> unfit = {"_Pragma"};
  std::vector<Macro> fit = macros;
  const auto is_unfit = [&](const Macro& macro) {
    const bool fits = is_balanced_expression(macro.body) &&
                      std::ranges::none_of(identifiers_in(macro.body),
                                           [&](const std::string& name) { return unfit.contains(name); });
    if (!fits) unfit.insert(macro.name);
    return !fits;
  };
  while (std::erase_if(fit, is_unfit) > 0) {
  }
  return fit;
}

std::string value_probes(const std::vector<Macro>& macros) {
  std::string source;
  for (const Macro& macro : expression_macros(macros)) {
    if (!macro.function_like) source += fmt::format("__auto_type {0}{1} = ({1});\n", kProbe, macro.name);
  }
  return source;
}

void read_value_probe(CXCursor variable, Facts& api) {
  std::string name = spelling(variable);
  if (!name.starts_with(kProbe) || clang_isInvalidDeclaration(variable) != 0) return;
  name.erase(0, kProbe.size());
  CXCursor value = clang_Cursor_getVarDeclInitializer(variable);
  while (value.kind == CXCursor_UnexposedExpr || value.kind == CXCursor_ParenExpr ||
         value.kind == CXCursor_CStyleCastExpr) {
    const std::vector<CXCursor> inside = children_of(value);
    value = inside.empty() ? clang_getNullCursor() : inside.back();
  }
  if (value.kind == CXCursor_StringLiteral) {
    if (spelling(value).starts_with('"')) api.texts[name] = bytes_of(spelling(value));
    return;
  }
  // A list, such as the items of an initializer, is not the value of its last item.
  const auto macro = std::ranges::find(api.macros, name, &Macro::name);
  if (macro->body.find(',') < macro->body.find_first_of("('")) return;
  CXEvalResult result = clang_Cursor_Evaluate(variable);
  if (result == nullptr) return;
  if (clang_EvalResult_getKind(result) == CXEval_Int) {
    api.constants[name] = clang_EvalResult_isUnsignedInt(result) != 0
                              ? static_cast<long>(clang_EvalResult_getAsUnsigned(result))
                              : clang_EvalResult_getAsLongLong(result);
  }
  clang_EvalResult_dispose(result);
}

}  // namespace lorimer::facts

#include "base/cxx_names.h"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

#include "base/letters.h"
#include "base/text.h"

namespace lorimer {
namespace {

constexpr std::string_view kOperator = "operator";

/// What follows the word "operator", up to its template arguments or its parameters.
std::string_view sign_in(std::string_view text) {
  if (text.starts_with("()") || text.starts_with("[]")) return text.substr(0, 2);
  if (text.starts_with(' ')) return text.substr(0, text.find_first_of("(<"));
  const size_t end = text.find_first_of("( ");
  return text.substr(0, text.starts_with('<') ? end : std::min(end, text.find('<')));
}

}  // namespace

std::string demangled(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, void (*)(void*)> text(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return text ? text.get() : symbol;
}

std::string plain_name(std::string_view function) {
  const std::string text = replace_all(std::string(function), "(anonymous namespace)::", "");
  std::string name;
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (depth == 0 && !is_word_letter(letter) && (name == kOperator || name.ends_with("::operator")))
      return name.append(sign_in(std::string_view(text).substr(at)));
    if (depth == 0 && letter == '(' && !name.empty() && name != "decltype") break;
    if (letter == '<' || letter == '(' || letter == '[') {
      ++depth;
    } else if (letter == '>' || letter == ')' || letter == ']') {
      depth = std::max(depth - 1, 0);
    } else if (depth == 0 && letter == ' ') {
      name.clear();  // That was the result's type.
    } else if (depth == 0) {
      name += letter;
    }
  }
  return name;
}

std::string member_name(std::string_view function) {
  const std::string name = plain_name(function);
  const size_t scope = name.rfind("::", name.find("operator "));
  return scope == std::string::npos ? name : name.substr(scope + 2);
}

bool is_standard_name(std::string_view name) {
  static const Strings starts =
      split("std::,__gnu_cxx::,__cxa_,__clang_,_Unwind_,operator new,operator delete", ",");
  return std::ranges::any_of(starts, [&](const std::string& start) { return name.starts_with(start); });
}

}  // namespace lorimer

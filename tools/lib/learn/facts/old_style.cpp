#include "learn/facts/old_style.h"

#include "base/letters.h"
#include "learn/facts/facts.h"
#include "learn/facts/parentheses.h"

namespace lorimer::facts {
namespace {

constexpr std::string_view kBlank = " \t\r\n";

/// "char *a, (*b)(int, int)" gives "char *a" and "char (*b)(int, int)".
Strings one_by_one(const std::string& declaration, const Strings& names) {
  Strings parts(1);
  int depth = 0;
  for (const char letter : declaration) {
    depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
    if (letter == ',' && depth == 0) {
      parts.emplace_back();
    } else {
      parts.back() += letter;
    }
  }
  Strings specifier = split(parts[0].substr(0, parts[0].find_first_of("*([")));
  if (!specifier.empty() && contains(names, specifier.back())) specifier.pop_back();
  for (size_t i = 1; i < parts.size(); ++i) parts[i] = join(specifier, " ") + " " + parts[i];
  return parts;
}

/// The parameter list for the `names`, whose types the `declarations` give.
std::string typed_parameters(const Strings& names, const std::string& declarations) {
  Strings typed;
  for (const std::string& name : names) typed.push_back("int " + name);
  for (const std::string& declaration : split(declarations, ";")) {
    for (const std::string& one : one_by_one(declaration, names)) {
      // A tag may be spelt like another parameter, but it comes before the name.
      const Strings words = identifiers_in(one);
      const auto name = std::find_first_of(words.rbegin(), words.rend(), names.begin(), names.end());
      if (name == words.rend()) continue;
      const bool untyped = words.size() == 2 && words[0] == "register";
      if (!untyped) typed[std::ranges::find(names, *name) - names.begin()] = join(split(one), " ");
    }
  }
  return join(typed, ", ");
}

/// `head` is the text before a body, and ends with the declarations of the parameters.
std::string with_typed_parameters(const std::string& head) {
  for (size_t close = head.rfind(')'); close != std::string::npos && close > 0;
       close = head.rfind(')', close - 1)) {
    const size_t open = head.rfind('(', close);
    if (open == std::string::npos) break;
    const std::string names = head.substr(open + 1, close - open - 1);
    if (!is_word_letter(head[head.find_first_not_of(kBlank, close + 1)]) || !is_plain(names, ", \t\r\n"))
      continue;
    const std::string rest = head.substr(open);
    return head.substr(0, open + 1) + typed_parameters(split(names, ", \t\r\n"), head.substr(close + 1)) +
           ")" + std::string(std::ranges::count(rest, '\n'), '\n');
  }
  return head;
}

/// `head` ends with a parameter list. A result that it does not state is an int.
std::string with_result(std::string head) {
  const size_t start = head.rfind(';') + 1;
  const size_t open = head.find('(', start);
  if (open == std::string::npos) return head;
  const std::string front = head.substr(start, open - start);
  Strings words = split(front, " \t\r\n*");
  std::erase_if(words, [](const std::string& word) { return contains(split("static extern inline"), word); });
  if (words.size() != 1 || !is_plain(front, " \t\r\n*")) return head;
  // In `type (*name(void))(int)` the one word is the result, and its bracket is not the last.
  if (closing_parenthesis(head, open) != head.rfind(')')) return head;
  return head.insert(start + std::min(front.find('*'), front.rfind(words[0])), "int ");
}

std::string modern_head(std::string head) {
  if (trim(head).ends_with(';')) head = with_typed_parameters(head);
  return trim(head).ends_with(')') ? with_result(head) : head;
}

size_t end_of_literal(const std::string& text, size_t start) {
  size_t at = start + 1;
  while (at < text.size() && text[at] != text[start] && text[at] != '\n') at += text[at] == '\\' ? 2 : 1;
  return at;
}

}  // namespace

std::string with_modern_definitions(const std::string& text) {
  std::string modern;
  size_t copied = 0;
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"' || text[at] == '\'') {
      at = end_of_literal(text, at);
    } else if (text[at] == '{' && depth++ == 0) {
      modern += modern_head(text.substr(copied, at - copied));
      copied = at;
    } else if (text[at] == '}' && --depth == 0) {
      modern += text.substr(copied, at + 1 - copied);
      copied = at + 1;
    }
  }
  return modern + text.substr(copied);
}

}  // namespace lorimer::facts

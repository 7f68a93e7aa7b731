#include "learn/facts/facts.h"

#include "base/json.h"
#include "base/letters.h"

namespace lorimer::facts {
namespace {

/// The placeholders $0, $1... count as names.
bool is_name_letter(char letter) {
  return is_word_letter(letter) || letter == '$';
}

/// The length of the word, literal, comment or single character that `text` starts with.
size_t token_length(std::string_view text) {
  size_t end = 1;
  if (is_name_letter(text[0])) {
    while (end < text.size() && is_name_letter(text[end])) {
      ++end;
      if (end + 2 < text.size() && text.substr(end, 2) == "::" && is_name_letter(text[end + 2])) end += 2;
    }
  } else if (text[0] == '"' || text[0] == '\'') {
    while (end < text.size() && text[end] != text[0]) end += text[end] == '\\' ? 2 : 1;
    ++end;
  } else if (text.starts_with("/*")) {
    end = std::min(text.find("*/", 2), text.size()) + 2;
  } else if (text.starts_with("//")) {
    end = text.find('\n');
  }
  return std::min(end, text.size());
}

template <class Visit>
void for_each_token(std::string_view text, Visit visit) {
  while (!text.empty()) {
    const std::string_view token = text.substr(0, token_length(text));
    visit(token, is_name_letter(token[0]) && std::isdigit(static_cast<unsigned char>(token[0])) == 0);
    text.remove_prefix(token.size());
  }
}

/// Files from before sizes were recorded do not define the system's typedefs.
void add_usual_typedefs(Types& types) {
  const std::vector<std::tuple<std::string, long, std::string>> usual = {
      {"char", 1, ""},
      {"signed char", 1, "int8_t"},
      {"unsigned char", 1, "uint8_t u_int8_t u_char"},
      {"short", 2, "int16_t"},
      {"unsigned short", 2, "uint16_t u_int16_t u_short ushort"},
      {"int", 4, "int32_t wchar_t"},
      {"unsigned int", 4, "uint32_t u_int32_t u_int uint mode_t socklen_t"},
      {"long", 8, "int64_t intptr_t intmax_t ssize_t ptrdiff_t off_t off64_t time_t"},
      {"unsigned long", 8, "uint64_t u_int64_t uintptr_t uintmax_t size_t u_long ulong"}};
  for (const auto& [base, size, names] : usual) {
    types.sizes[base] = size;
    for (const std::string& name : split(names)) types.typedefs.try_emplace(name, Type{base});
  }
}

}  // namespace

std::string Function::signature() const {
  if (native) return name;
  Strings list;
  for (const Parameter& parameter : parameters) list.push_back(parameter.type.declare(parameter.name));
  if (variadic) list.emplace_back("...");
  return fmt::format("{}({})", result.declare(name), list.empty() ? "void" : join(list, ", "));
}

const Function* Facts::find(std::string_view name) const {
  const auto found = std::ranges::find(functions, name, &Function::name);
  return found == functions.end() ? nullptr : &*found;
}

std::optional<long> Facts::value_of(const std::string& text) const {
  const auto constant = constants.find(text);
  return constant == constants.end() ? literal_value(text) : constant->second;
}

Facts load_facts(const Path& file) {
  auto facts = load<Facts>(file);
  if (facts.types.sizes.empty()) add_usual_typedefs(facts.types);
  return facts;
}

void save_facts(const Path& file, const Facts& facts) {
  save(file, facts);
}

std::optional<long> literal_value(std::string_view text) {
  std::string digits;
  for (const std::string& piece : split(text, "() \t\n")) {
    const bool is_cast = digits.empty() && text.starts_with('(') && std::isalpha(piece[0]) != 0;
    if (!is_cast) digits += piece;
  }
  char* end = nullptr;
  const long value = std::strtol(digits.c_str(), &end, 0);
  if (end == digits.c_str() || !split(end, "uUlL").empty()) return std::nullopt;
  return value;
}

Strings identifiers_in(std::string_view text) {
  Strings found;
  for_each_token(text, [&](std::string_view token, bool identifier) {
    if (identifier) found.emplace_back(token);
  });
  return found;
}

std::string rename_identifiers(std::string_view text, const std::map<std::string, std::string>& names) {
  std::string renamed;
  for_each_token(text, [&](std::string_view token, bool identifier) {
    const bool is_field = renamed.ends_with('.') || renamed.ends_with("->");
    const auto name = identifier && !is_field ? names.find(std::string(token)) : names.end();
    renamed += name == names.end() ? token : name->second;
  });
  return renamed;
}

}  // namespace lorimer::facts

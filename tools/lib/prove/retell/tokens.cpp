#include "prove/retell/tokens.h"

#include "base/letters.h"

namespace lorimer::retell {
namespace {

size_t end_of_token(std::string_view source, size_t start) {
  static const Strings pairs = split("-> :: && || == != <= >= ++ -- += -= |=");
  const char first = source[start];
  size_t end = start + 1;
  if (first == '"' || first == '\'' || first == '#') {
    const char last = first == '#' ? '\n' : first;
    while (end < source.size() && source[end] != last) end += source[end] == '\\' ? 2 : 1;
    return std::min(first == '#' ? end : end + 1, source.size());
  }
  if (!is_word_letter(first)) return contains(pairs, source.substr(start, 2)) ? end + 1 : end;
  while (end < source.size() && is_word_letter(source[end])) ++end;
  return end;
}

/// The place after the template arguments that open at `open`. The formatter puts no space before those.
size_t after_template_arguments(Run run, size_t open) {
  if (open >= run.size() || run[open] != "<" || run[open].spaced) return open;
  int depth = 0;
  for (size_t place = open; place < run.size(); ++place) {
    if (run[place] == "<") ++depth;
    if (run[place] == ">" && --depth == 0) return place + 1;
  }
  return open;
}

bool opens(const Token& token) {
  return token == "(" || token == "[" || token == "{";
}

}  // namespace

bool Token::is_name() const {
  return is_word_letter(text[0]) && std::isdigit(static_cast<unsigned char>(text[0])) == 0;
}

Tokens tokens_of(std::string_view source) {
  Tokens tokens;
  bool spaced = false;
  for (size_t place = 0; place < source.size();) {
    const std::string_view pair = source.substr(place, 2);
    if (pair == "//" || pair == "/*") {
      const std::string_view last = pair == "//" ? "\n" : "*/";
      place = std::min(source.find(last, place + 2), source.size()) + last.size();
      spaced = true;
    } else if (std::isspace(static_cast<unsigned char>(pair[0])) != 0) {
      ++place;
      spaced = tokens.empty() || tokens.back() != "(";
    } else {
      const size_t end = end_of_token(source, place);
      tokens.push_back({std::string(source.substr(place, end - place)), spaced, place});
      place = end;
      spaced = false;
    }
  }
  return tokens;
}

std::string text_of(Run run) {
  std::string text;
  for (const Token& token : run) text += (token.spaced && !text.empty() ? " " : "") + token.text;
  return text;
}

size_t closing(Run run, size_t open) {
  size_t place = open + 1;
  while (place < run.size() && run[place] != ")" && run[place] != "]" && run[place] != "}")
    place = (opens(run[place]) ? closing(run, place) : place) + 1;
  return std::min(place, run.size() - 1);
}

size_t place_of(Run run, std::string_view marks) {
  const Strings wanted = split(marks);
  for (size_t place = 0; place < run.size();) {
    if (contains(wanted, run[place].text)) return place;
    place = opens(run[place]) ? closing(run, place) + 1 : after_template_arguments(run, place + 1);
  }
  return run.size();
}

std::vector<Run> pieces_of(Run run, std::string_view marks) {
  std::vector<Run> pieces;
  for (size_t end = place_of(run, marks); end < run.size(); end = place_of(run, marks)) {
    pieces.push_back(run.first(end));
    run = run.subspan(end + 1);
  }
  if (!run.empty() || !pieces.empty()) pieces.push_back(run);
  return pieces;
}

bool is_free_name(Run run, size_t place) {
  const bool is_member =
      place > 0 && (run[place - 1] == "." || run[place - 1] == "->" || run[place - 1] == "::");
  return run[place].is_name() && !is_member && (place + 1 == run.size() || run[place + 1] != "::");
}

size_t call_bracket(Run run, size_t place) {
  const size_t next = after_template_arguments(run, place + 1);
  const bool is_operator = run[place] == "sizeof" || run[place].text.ends_with("_cast");
  return run[place].is_name() && !is_operator && next < run.size() && run[next] == "(" ? next : kNowhere;
}

size_t declared_name(Run statement) {
  const size_t end = place_of(statement, "= ( [ { ,");
  if (end < 2 || !statement[0].is_name() || statement[0] == "delete" || !statement[end - 1].is_name())
    return kNowhere;
  const Token& before = statement[end - 2];
  const bool follows_type = before.is_name() || before == "*" || before == "&" || before == "&&" ||
                            (before == ">" && !before.spaced);
  return follows_type && place_of(statement.first(end), ". -> += -= |=") == end ? end - 1 : kNowhere;
}

}  // namespace lorimer::retell

#include "measure/blind/words.h"

#include "base/letters.h"

namespace lorimer::blind {
namespace {

/// The length up to the first `last` or line end that no backslash hides, without that.
size_t length_before(std::string_view rest, char last) {
  size_t end = 1;
  while (end < rest.size() && rest[end] != last && rest[end] != '\n')
    end += rest[end] != '\\' ? 1 : rest.substr(end + 1).starts_with("\r\n") ? 3 : 2;
  return std::min(end, rest.size());
}

std::pair<Piece::Kind, size_t> first_piece(std::string_view rest) {
  const char first = rest.front();
  if (rest.starts_with("/*")) return {Piece::kComment, std::min(rest.find("*/", 2), rest.size() - 2) + 2};
  if (rest.starts_with("//")) return {Piece::kComment, length_before(rest, '\n')};
  if (rest.starts_with("\\\n")) return {Piece::kSpace, 2};
  if (rest.starts_with("\\\r\n")) return {Piece::kSpace, 3};
  if (rest.starts_with("->")) return {Piece::kMark, 2};
  if (std::isspace(static_cast<unsigned char>(first)) != 0) return {Piece::kSpace, 1};
  if (first == '"' || first == '\'') {
    const size_t end = length_before(rest, first);
    const bool closed = end < rest.size() && rest[end] == first;
    return {closed ? Piece::kLiteral : Piece::kMark, closed ? end + 1 : 1};
  }
  if (!is_word_letter(first)) return {Piece::kMark, 1};
  if (std::isdigit(static_cast<unsigned char>(first)) != 0) {
    const auto end =
        std::ranges::find_if(rest, [](char letter) { return !is_word_letter(letter) && letter != '.'; });
    return {Piece::kNumber, end - rest.begin()};
  }
  const size_t end = std::ranges::find_if_not(rest, is_word_letter) - rest.begin();
  const bool prefixes_literal =
      end == 1 && has_text("LuU", rest.substr(0, 1)) && rest.find_first_of("\"'") == 1;
  return {prefixes_literal ? Piece::kMark : Piece::kName, end};
}

}  // namespace

std::vector<Piece> pieces_of(std::string_view code) {
  std::vector<Piece> pieces;
  std::string directive;
  bool line_is_blank = true;
  while (!code.empty()) {
    const auto [kind, length] = first_piece(code);
    const Piece& piece = pieces.emplace_back(Piece{kind, std::string(code.substr(0, length)), directive});
    code.remove_prefix(length);
    if (piece.text == "\n") {
      directive.clear();
      line_is_blank = true;
    } else if (kind != Piece::kSpace && kind != Piece::kComment) {
      if (directive == "#") directive = piece.text;
      if (line_is_blank && piece.text == "#") directive = "#";
      line_is_blank = false;
    }
  }
  return pieces;
}

}  // namespace lorimer::blind

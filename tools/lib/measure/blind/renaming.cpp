#include "measure/blind/renaming.h"

#include "base/letters.h"
#include "measure/blind/words.h"

namespace lorimer::blind {
namespace {

/// The pieces that the compiler reads, which are changed in place.
using Tokens = std::vector<Piece*>;

const std::string& text_at(const Tokens& tokens, size_t index) {
  static const std::string nothing;
  return index < tokens.size() ? tokens[index]->text : nothing;
}

void rename(Piece& piece, const Names& names) {
  if (const auto found = names.find(piece.text); found != names.end()) piece.text = found->second;
}

/// Whether the name is the preprocessor's, an attribute's, a file's or a template's variable.
bool is_reserved(const Tokens& tokens, size_t index) {
  if (contains(Strings{"#", "include", "include_next"}, tokens[index]->directive)) return true;
  if (text_at(tokens, index - 1) == "@" && text_at(tokens, index + 1) == "@") return true;
  return text_at(tokens, index - 1) == "(" && (text_at(tokens, index - 2).starts_with("__has_") ||
                                               text_at(tokens, index - 3).starts_with("__attribute"));
}

/// The place of the bracket that closes the one at `index`, or the end.
size_t closing(const Tokens& tokens, size_t index, std::string_view close) {
  const std::string& open = tokens[index]->text;
  for (int depth = 0; index < tokens.size(); ++index) {
    depth += tokens[index]->text == open ? 1 : tokens[index]->text == close ? -1 : 0;
    if (depth == 0) break;
  }
  return index;
}

/// Renames within one declaration or definition, whose parameters start at `open`.
void rename_locally(const Tokens& tokens, size_t open, const Names& names) {
  const size_t close = closing(tokens, open, ")");
  const size_t end = text_at(tokens, close + 1) == "{" ? closing(tokens, close + 1, "}") : close;
  if (end == tokens.size() || (end == close && text_at(tokens, close + 1) != ";")) return;
  const auto is_variable = [&](size_t index) {
    return !contains(Strings{".", "->", "struct", "union", "enum"}, tokens[index - 1]->text) &&
           !is_reserved(tokens, index);
  };
  Names declared;
  for (size_t index = open + 1; index < close; ++index) {
    const auto found = names.find(tokens[index]->text);
    if (found != names.end() && is_variable(index) && has_text(",)[", tokens[index + 1]->text))
      declared.insert(*found);
  }
  for (size_t index = open + 1; index < end; ++index) {
    if (is_variable(index)) rename(*tokens[index], declared);
  }
}

void rename_local_parameters(const Tokens& tokens, const Renaming& renaming) {
  for (size_t index = 1; index + 1 < tokens.size(); ++index) {
    if (!renaming.functions.contains(tokens[index]->text) || !tokens[index]->directive.empty()) continue;
    // A type stands before a declaration, and an operator or a keyword before a call.
    size_t before = index - 1;
    while (before > 0 && tokens[before]->text == "*") --before;
    const bool declares = tokens[before]->kind == Piece::kName && tokens[before]->directive.empty() &&
                          !contains(Strings{"return", "else", "do"}, tokens[before]->text) &&
                          !contains(Strings{"=", "(", ",", "return", "+", "-"}, text_at(tokens, before - 1));
    if (declares && tokens[index + 1]->text == "(")
      rename_locally(tokens, index + 1, renaming.local_parameters);
  }
}

}  // namespace

std::string noise_for(const std::string& name, long seed) {
  constexpr std::string_view kConsonants = "bcdfghjkmnpqvwxz";
  // Twice, so that names which differ in their last letter share nothing.
  std::string noise = fingerprint(fingerprint(std::to_string(seed) + " " + name)).substr(0, 10);
  for (char& digit : noise) digit = kConsonants[std::string_view("0123456789abcdef").find(digit)];
  return noise;
}

bool is_c_file(const Path& file) {
  const bool is_template = contains(Strings{".in", ".cmake", ".cmakein", ".prebuilt"}, file.extension());
  return contains(Strings{".c", ".h", ".inc", ".inl", ".i"}, (is_template ? file.stem() : file).extension());
}

std::string renamed_c(std::string_view code, const Renaming& renaming) {
  std::vector<Piece> pieces = pieces_of(code);
  Tokens tokens;
  for (Piece& piece : pieces) {
    if (piece.kind == Piece::kComment) {
      const long lines = std::ranges::count(piece.text, '\n');
      piece.text = " ";
      for (long line = 0; line < lines; ++line) piece.text += piece.directive.empty() ? "\n" : "\\\n";
    } else if (piece.kind != Piece::kSpace) {
      tokens.push_back(&piece);
    }
  }
  rename_local_parameters(tokens, renaming);
  for (size_t index = 0; index < tokens.size(); ++index) {
    Piece& token = *tokens[index];
    if (token.kind == Piece::kName && !is_reserved(tokens, index)) {
      rename(token, renaming.functions);
      if (token.directive != "pragma") rename(token, renaming.parameters);
    } else if (token.kind == Piece::kLiteral &&
               contains(split("alias __alias__ ifunc weakref asm __asm __asm__"),
                        text_at(tokens, index - 2))) {
      token.text = renamed_text(token.text, renaming.functions);
    }
  }
  std::string text;
  for (const Piece& piece : pieces) text += piece.text;
  return text;
}

std::string renamed_text(std::string_view text, const Names& functions) {
  std::string result;
  for (size_t start = 0, end = 0; start < text.size(); start = end) {
    end = std::find_if_not(text.begin() + start, text.end(), is_word_letter) - text.begin();
    end = std::max(end, start + 1);
    const std::string word(text.substr(start, end - start));
    const auto found = functions.find(word);
    if (found == functions.end()) {
      result += word;
      continue;
    }
    const std::string_view after = text.substr(end, text.find('\n', end) - end);
    const std::string before = trim(result.substr(result.rfind('\n') + 1));
    const bool names_file = before.ends_with('/') || after.starts_with('/') ||
                            (after.size() > 1 && after[0] == '.' && is_word_letter(after[1]));
    const bool alone = (before.empty() || before == "\"") &&
                       after.find_first_not_of(" \t\r;\"@0123456789") == std::string_view::npos;
    const bool plain = word == lower(word) && !has_text(word, "_");
    result += !names_file && (!plain || alone || after.starts_with('(')) ? found->second : word;
  }
  return result;
}

}  // namespace lorimer::blind

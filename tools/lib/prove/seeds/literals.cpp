#include "prove/seeds/literals.h"

#include <map>
#include <optional>

#include "base/letters.h"

namespace lorimer::seeds {
namespace {

constexpr size_t kShortestText = 2;
constexpr size_t kShortestArray = 4;
constexpr size_t kLongestDelimiter = 16;

struct Token {
  enum Kind { kText, kNumber, kName, kMark, kDirective, kDirectiveEnd };

  Kind kind = kMark;
  /// Decoded for a text; a character constant becomes a number.
  std::string value;
};

class Lexer {
 public:
  explicit Lexer(std::string_view source) : rest_(source) {}

  std::vector<Token> tokens() && {
    while (!rest_.empty()) step();
    return std::move(tokens_);
  }

 private:
  std::string_view take(size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string take_quoted() {
    const char quote = take(1)[0];
    size_t end = 0;
    while (end < rest_.size() && rest_[end] != quote && rest_[end] != '\n') end += rest_[end] == '\\' ? 2 : 1;
    std::string bytes = unescape(take(end));
    if (rest_.starts_with(quote)) take(1);
    return bytes;
  }

  /// C++'s R"name(text)name".
  std::string take_raw() {
    const std::string_view head = take(rest_.find('(') + 1);
    const std::string end = ")" + std::string(head.substr(2, head.size() - 3)) + "\"";
    std::string bytes(take(rest_.find(end)));
    take(end.size());
    return bytes;
  }

  void step() {
    const char first = rest_[0];
    if (rest_.starts_with("//")) {
      take(rest_.find('\n'));
    } else if (rest_.starts_with("/*")) {
      take(std::min(rest_.find("*/", 2), rest_.size()) + 2);
    } else if (rest_.starts_with("\\\n") || rest_.starts_with("\\\r\n")) {
      take(rest_.find('\n') + 1);
    } else if (rest_.starts_with("R\"") && rest_.find('(') <= kLongestDelimiter + 2) {
      tokens_.push_back({Token::kText, take_raw()});
    } else if (first == '"') {
      tokens_.push_back({Token::kText, take_quoted()});
    } else if (first == '\'') {
      tokens_.push_back({Token::kNumber, std::to_string(static_cast<unsigned char>(take_quoted()[0]))});
    } else if (is_word_letter(first)) {
      const auto length = std::find_if_not(rest_.begin(), rest_.end(), is_word_letter) - rest_.begin();
      tokens_.push_back(
          {first >= '0' && first <= '9' ? Token::kNumber : Token::kName, std::string(take(length))});
    } else {
      mark(take(1)[0]);
    }
  }

  void mark(char letter) {
    if (letter == '#' && !in_directive_) {
      in_directive_ = true;
      tokens_.push_back({Token::kDirective});
    } else if (letter == '\n' && in_directive_) {
      in_directive_ = false;
      tokens_.push_back({Token::kDirectiveEnd});
    } else if (std::isspace(static_cast<unsigned char>(letter)) == 0) {
      tokens_.push_back({Token::kMark, {letter}});
    }
  }

  std::string_view rest_;
  bool in_directive_ = false;
  std::vector<Token> tokens_;
};

class Reader {
 public:
  explicit Reader(std::string_view source) : tokens_(Lexer(source).tokens()) {}

  Strings literals() && {
    while (next_ < tokens_.size()) {
      if (at(0).kind == Token::kDirective) {
        read_directive();
      } else if (is_text(at(0))) {
        keep(read_text(), kShortestText);
      } else if (tokens_[next_++].value == "{") {
        keep(read_bytes(), kShortestArray);
      }
    }
    return std::move(found_);
  }

 private:
  const Token& at(size_t ahead) const {
    static const Token end = {Token::kDirectiveEnd};
    return next_ + ahead < tokens_.size() ? tokens_[next_ + ahead] : end;
  }

  bool is_text(const Token& token) const {
    return token.kind == Token::kText || (token.kind == Token::kName && macros_.contains(token.value));
  }

  void keep(const std::string& bytes, size_t shortest) {
    if (bytes.size() >= shortest) found_.push_back(bytes);
  }

  void read_directive() {
    if (at(1).value == "include") {
      next_ += 3;
    } else if (at(1).value == "define" && is_text(at(3))) {
      const std::string name = at(2).value;
      next_ += 3;
      keep(macros_[name] = read_text(), kShortestText);
    } else {
      next_++;
    }
  }

  std::string read_text() {
    constexpr size_t kLongest = 1 << 20;
    std::string bytes;
    for (; is_text(at(0)) || (at(0).kind == Token::kName && is_text(at(1))); next_++) {
      if (at(0).kind == Token::kText) {
        bytes += at(0).value;
      } else if (is_text(at(0)) && bytes.size() < kLongest) {
        bytes += macros_.at(at(0).value);
      }
    }
    return bytes;
  }

  /// Empty unless all up to the closing brace are bytes.
  std::string read_bytes() {
    std::string bytes;
    for (; at(0).kind == Token::kNumber; next_ += at(1).value == "," ? 2 : 1) {
      const unsigned long value = std::strtoul(at(0).value.c_str(), nullptr, 0);
      if (value > UINT8_MAX) return "";
      bytes += static_cast<char>(value);
    }
    return at(0).value == "}" ? bytes : "";
  }

  std::vector<Token> tokens_;
  size_t next_ = 0;
  std::map<std::string, std::string> macros_;
  Strings found_;
};

/// Takes up to `most` digits from the front of `text`.
unsigned take_number(std::string_view& text, int base, size_t most) {
  const std::string_view digits = base == 8 ? "01234567" : "0123456789abcdefABCDEF";
  const std::string number(text.substr(0, std::min(text.find_first_not_of(digits), most)));
  text.remove_prefix(number.size());
  return std::strtoul(number.c_str(), nullptr, base);
}

}  // namespace

std::string unescape(std::string_view text) {
  constexpr std::string_view kLetters = "abefnrtv";
  constexpr std::string_view kControls = "\a\b\x1b\f\n\r\t\v";
  std::string bytes;
  while (!text.empty()) {
    const bool escaped = text[0] == '\\' && text.size() > 1;
    if (escaped) text.remove_prefix(1);
    const char letter = text[0];
    if (escaped && letter >= '0' && letter <= '7') {
      bytes += static_cast<char>(take_number(text, 8, 3));
      continue;
    }
    text.remove_prefix(1);
    if (escaped && letter == 'x') {
      bytes += static_cast<char>(take_number(text, 16, 2));
    } else if (escaped && kLetters.find(letter) != std::string_view::npos) {
      bytes += kControls[kLetters.find(letter)];
    } else if (!escaped || letter != '\n') {
      bytes += letter;
    }
  }
  return bytes;
}

Strings literals_in(std::string_view source) {
  return Reader(source).literals();
}

}  // namespace lorimer::seeds

#include "learn/facts/comments.h"

namespace lorimer::facts {
namespace {

constexpr size_t kLongestDoc = 1500;

class Header {
 public:
  explicit Header(const Strings& lines) : lines_(lines) {}

  std::string line(int number) const {
    return number >= 1 && number <= static_cast<int>(lines_.size()) ? trim(lines_[number - 1]) : "";
  }

  std::string ending_at(int last) const {
    int first = last;
    if (line(last).starts_with("//")) {
      while (line(first - 1).starts_with("//")) --first;
    } else if (line(last).ends_with("*/")) {
      while (first > 1 && !has_text(line(first), "/*")) --first;
      if (!line(first).starts_with("/*")) return "";
      while (line(first - 1).starts_with("/*") && line(first - 1).ends_with("*/")) --first;
    } else {
      return "";
    }
    return text(first, last);
  }

  std::string starting_at(int first) const {
    if (!line(first).starts_with("/*")) return "";
    int last = first;
    while (last < static_cast<int>(lines_.size()) && !has_text(line(last), "*/")) ++last;
    // A comment that touches the next declaration is that one's.
    return line(last + 1).empty() ? text(first, last) : "";
  }

  /// The preprocessor puts a macro's arguments on one line, so a declaration may go on past `last`.
  int end_of_parentheses(int first, int last) const {
    long open = 0;
    for (int number = first; !line(number).empty(); ++number) {
      open += std::ranges::count(line(number), '(') - std::ranges::count(line(number), ')');
      if (number >= last && open <= 0) return number;
    }
    return last;
  }

 private:
  std::string text(int first, int last) const {
    Strings words;
    for (int number = first; number <= last; ++number) {
      for (const std::string& word : split(line(number))) {
        if (word.find_first_not_of("/*!<-=") != std::string::npos) words.push_back(word);
      }
    }
    return join(words, " ").substr(0, kLongestDoc);
  }

  const Strings& lines_;
};

bool is_code(const std::string& line) {
  return !line.empty() && !line.ends_with("*/") && !line.starts_with("//");
}

}  // namespace

std::string doc_comment(const Strings& lines, int first, int last) {
  const Header header(lines);
  last = header.end_of_parentheses(first, last);
  // Export and attribute macros may stand on lines of their own.
  while (is_code(header.line(first - 1)) && !header.line(first - 1).ends_with(';')) --first;
  std::string doc = header.ending_at(first - 1);
  const std::string own = header.line(last);
  if (const size_t beside = std::min(own.find("/*"), own.find("//"));
      doc.empty() && beside != std::string::npos) {
    doc = doc_comment({own.substr(beside), ";"}, 2, 2);
  }
  if (doc.empty()) doc = header.starting_at(last + 1);
  // Some headers leave one blank line between a comment and its declaration.
  if (doc.empty() && header.line(first - 1).empty()) doc = header.ending_at(first - 2);
  if (!doc.empty()) return doc;
  while (is_code(header.line(first - 1))) --first;
  return header.ending_at(first - 1);
}

}  // namespace lorimer::facts

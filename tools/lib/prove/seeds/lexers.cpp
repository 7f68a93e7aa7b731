#include "prove/seeds/lexers.h"

#include "base/regex.h"
#include "target/prepare/file_kinds.h"

namespace lorimer::seeds {
namespace {

constexpr size_t kLongestPattern = 400;

}  // namespace

Strings keywords_in(std::string_view specification) {
  static const std::regex rule = regex_of(R"(^(?:<[\w,*]+>)?((?:"[^"]*"|[^\s"])+))");
  static const std::regex word = regex_of(R"re((?:^|\|)(?:"([^"]{2,})"|([\w-]{2,}))(?=\||$))re");
  Strings keywords;
  int section = 0;
  for (const std::string& line : lines_of(specification)) {
    section += line.starts_with("%%") ? 1 : 0;
    const std::string start = line.substr(0, kLongestPattern);
    std::smatch pattern;
    if (section != 1 || !std::regex_search(start, pattern, rule)) continue;
    for (std::sregex_iterator found(pattern[1].first, pattern[1].second, word), end; found != end; ++found)
      add_once(keywords, found->str(1) + found->str(2));
  }
  return keywords;
}

Strings lexer_keywords(const Path& source) {
  Strings keywords;
  for (const Path& file : prepare::relative_files(source)) {
    if (contains(Strings{".l", ".lex"}, file.extension()) && !prepare::is_off_limits(file))
      append(keywords, keywords_in(read_file(source / file)));
  }
  return keywords;
}

}  // namespace lorimer::seeds

#include "base/text.h"

#include <charconv>
#include <cstdint>
#include <map>

#include "base/error.h"
#include "base/letters.h"

namespace lorimer {
namespace {

/// Removes the leading run of `letters` from `text`, and the white space after it.
std::string_view take(std::string_view& text, std::string_view letters) {
  const std::string_view run = text.substr(0, text.find_first_not_of(letters));
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n", run.size()), text.size()));
  return run;
}

/// 0 if it is no unit of time.
double seconds_in(std::string_view unit) {
  static const std::map<double, std::string_view> spellings = {{1, "s sec secs second seconds"},
                                                               {60, "m min mins minute minutes"},
                                                               {3600, "h hr hrs hour hours"},
                                                               {86400, "d day days"}};
  for (const auto& [seconds, words] : spellings) {
    if (contains(split(words), unit)) return seconds;
  }
  return 0;
}

}  // namespace

Strings split(std::string_view text, std::string_view separators) {
  Strings pieces;
  for (size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const size_t end = text.find_first_of(separators, start);
    pieces.emplace_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return pieces;
}

Strings lines_of(std::string_view text) {
  Strings lines;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    lines.emplace_back(line);
  }
  return lines;
}

std::string join(const Strings& pieces, std::string_view separator) {
  std::string text;
  for (const std::string& piece : pieces) {
    if (&piece != &pieces.front()) text += separator;
    text += piece;
  }
  return text;
}

std::string trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const size_t start = text.find_first_not_of(kSpace);
  if (start == std::string_view::npos) return "";
  return std::string(text.substr(start, text.find_last_not_of(kSpace) - start + 1));
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& letter : result) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return result;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string last_lines(std::string_view text, size_t count) {
  const Strings lines = lines_of(text);
  return join({lines.end() - static_cast<ptrdiff_t>(std::min(count, lines.size())), lines.end()}, "\n");
}

bool is_text(std::string_view bytes) {
  return std::ranges::none_of(bytes,
                              [](unsigned char byte) { return byte < ' ' && std::isspace(byte) == 0; });
}

std::string shell_quote(std::string_view word) {
  if (!word.empty() && is_plain(word, "-+=.,/:@%")) return std::string(word);
  return "'" + replace_all(std::string(word), "'", "'\\''") + "'";
}

// FNV-1a: std::hash may change between library versions, and these names are stored.
std::string fingerprint(std::string_view content) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char byte : content) hash = (hash ^ byte) * 0x100000001b3;
  return fmt::format("{:016x}", hash);
}

double parse_duration(std::string_view text) {
  // Beyond this, a count of milliseconds is no longer exact.
  constexpr double kLongest = 1e12;
  const std::string spelling = lower(trim(text));
  double seconds = 0;
  for (std::string_view rest = spelling; !rest.empty();) {
    const std::string_view number = take(rest, "0123456789.");
    const std::string_view unit = take(rest, "abcdefghijklmnopqrstuvwxyz");
    const double size = number == spelling ? 1 : seconds_in(unit);
    double count = 0;
    const auto [after, failure] = std::from_chars(number.begin(), number.end(), count);
    if (failure != std::errc() || after != number.end() || size == 0) {
      seconds = 0;
      break;
    }
    seconds += count * size;
  }
  if (seconds <= 0) throw UsageError("\"{}\" is not a duration such as 60s, 90m or 24h", text);
  if (seconds > kLongest) throw UsageError("the duration \"{}\" is too long", text);
  return seconds;
}

}  // namespace lorimer

#include "target/prepare/suspects.h"

#include "base/regex.h"

namespace lorimer::prepare {
namespace {

constexpr size_t kLinesOfAFailure = 10;
constexpr size_t kLinesOfASecondTry = 3;
constexpr size_t kLongestComplaint = 300;
constexpr std::string_view kPunctuation = " \t\r\n()[]\"'`,:;*!";

/// A configure script words its errors freely, but not the check that failed just before.
std::vector<Missing> behind_configure_error(std::string_view log) {
  static const std::regex failed_check =
      regex_of(R"(checking (for )?(([\w/.+-]+\.h(pp)?)( presence)?|\w+ in -l([\w.+-]+))\.\.\. no)");
  const size_t start = log.rfind("\nconfigure: error:");
  if (start == std::string::npos) return {};
  const std::string check = trim(last_lines(log.substr(0, start), 1));
  if (std::smatch match; std::regex_match(check, match, failed_check))
    return {match[3].matched ? Missing{"the header", match[3]} : Missing{"the library", match[6]}};
  return {};
}

/// In the free words of the last error: a library's name, or else all that a failed check was for.
std::vector<Missing> named_by_error(std::string_view log) {
  static const std::regex failed_check = regex_of(R"(checking for ([\w+-]+)( .*)?\.\.\. (no|not found))");
  size_t start = log.rfind("\nconfigure: error:");
  if (start == std::string::npos) start = log.find("\nCMake Error");
  if (start == std::string::npos) return {};
  const std::string_view error = log.substr(start, log.find("\n\n", start) - start);
  std::vector<Missing> all;
  for (std::string word : split(lower(error), kPunctuation)) {
    if (word.ends_with('.')) word.pop_back();
    if (word.starts_with("lib") && word.size() > 3 && !word.starts_with("librar"))
      all.push_back({"the package", word});
  }
  // A script may try a second way before it gives up.
  Strings checks = lines_of(last_lines(log.substr(0, start), kLinesOfASecondTry));
  for (; !checks.empty() && !checks.back().ends_with("yes"); checks.pop_back()) {
    std::smatch match;
    if (!std::regex_match(checks.back(), match, failed_check) ||
        contains(split("the a library"), match[1].str()))
      continue;
    append(all, {{"the package", match[1]}, {"the program", match[1]}});
    break;
  }
  return all;
}

/// What the last lines ask for with a version, as pkg-config does, or say in free words that they did not
/// find.
std::vector<Missing> asked_for_at_the_end(std::string_view log) {
  static const std::regex versioned = regex_of(R"(([a-z][\w.+-]+) >= ?\d)");
  static const std::regex program = regex_of(
      R"((?:[Nn]either|[Cc]annot find|[Cc]ould not find|[Uu]nable to find) ([a-z][\w+-]+)(?: nor |\.?$))");
  const std::string end = last_lines(log, kLinesOfAFailure);
  std::vector<Missing> all;
  for (const std::string& line : lines_of(end)) {
    std::smatch match;
    if (line.size() > kLongestComplaint || has_text(line, "WARNING")) continue;
    if (std::regex_search(line, match, versioned)) all.insert(all.begin(), {"the package", match[1]});
    if (std::regex_search(line, match, program)) all.insert(all.begin(), {"the program", match[1]});
  }
  return all;
}

/// CMake lists the parts of a package that it lacks, and each is a library named after both.
std::vector<Missing> missing_components(std::string_view log) {
  static const std::regex listed = regex_of(R"(\s*Could NOT find (\w+) \(missing: ([a-z][\w ]*)\)?.*)");
  std::vector<Missing> all;
  for (const std::string& line : lines_of(log.substr(std::min(log.rfind("\nCMake Error"), log.size())))) {
    std::smatch match;
    if (!has_text(line, "(missing: ") || !std::regex_match(line, match, listed)) continue;
    for (const std::string& part : split(match[2].str()))
      all.push_back({"the library", match[1].str() + "_" + part});
  }
  return all;
}

/// Scripts go on without many a program. One matters at the very end, or once the build itself has begun.
std::vector<Missing> last_missing(std::string_view log) {
  const Strings at_the_end = missing_names(last_lines(log, kLinesOfAFailure));
  std::vector<Missing> all = missing_things(log);
  std::erase_if(
      all, [&](const Missing& one) { return one.kind == "the program" && !contains(at_the_end, one.name); });
  if (all.size() > 1) all.erase(all.begin(), all.end() - 1);
  const size_t begun = std::min({log.find("+ make"), log.find("+ ninja"), log.size()});
  for (const Missing& one : missing_things(log.substr(begun))) {
    if (one.kind == "the program") all.push_back(one);
  }
  // To CMake a program is a package too.
  if (!all.empty() && has_text(lower(log), "(missing: " + lower(all[0].name) + "_executable"))
    all[0] = {"the program", lower(all[0].name)};
  return all;
}

}  // namespace

std::vector<Missing> suspects_in(std::string_view log) {
  std::vector<Missing> all = behind_configure_error(log);
  if (!all.empty()) return all;
  for (const auto& some :
       {missing_components(log), last_missing(log), named_by_error(log), asked_for_at_the_end(log)}) {
    for (const Missing& one : some) add_once(all, one);
  }
  return all;
}

}  // namespace lorimer::prepare

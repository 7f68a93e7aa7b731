#include "write/stages/cxx_calls.h"

#include "base/cxx_names.h"
#include "base/regex.h"

namespace lorimer::stages {
namespace {

/// Each identifier of the code, with its line from 1.
std::vector<std::pair<std::string, int>> words_of(std::string_view code) {
  std::vector<std::pair<std::string, int>> words;
  int number = 0;
  for (const std::string& line : lines_of(code)) {
    ++number;
    for (const std::string& word : facts::identifiers_in(replace_all(line, "::", " ")))
      words.emplace_back(word, number);
  }
  return words;
}

}  // namespace

std::vector<harness::Call> printed_calls(const std::vector<program::Line>& lines, std::string_view source) {
  const auto laid_out = words_of(source);
  const auto printed = words_of(program::text_of(lines));
  const auto start = std::search(laid_out.begin(), laid_out.end(), printed.begin(), printed.end(),
                                 [](const auto& one, const auto& other) { return one.first == other.first; });
  if (start == laid_out.end()) throw Error("a harness does not hold the code that was printed for it");
  std::vector<harness::Call> calls;
  for (size_t index = 0; index < printed.size(); ++index) {
    if (index > 0 && printed[index].second == printed[index - 1].second) continue;
    const program::Line& line = lines.at(printed[index].second - 1);
    for (const std::string& function : line.calls)
      calls.push_back({function, start[index].second, line.after_success});
  }
  return calls;
}

std::vector<harness::Call> cxx_calls_in(const facts::Facts& facts, std::string_view code,
                                        const Strings& likely) {
  std::set<std::string> named;
  for (const auto& [word, line] : words_of(code)) named.insert(word);
  const auto merit = [&](const facts::Function* function) {
    const std::string name = plain_name(function->name);
    return std::pair(contains(likely, function->name),
                     named.contains(member_name(name.substr(0, name.rfind("::")))));
  };
  std::map<std::string, const facts::Function*> by_word;
  for (const facts::Function& function : facts.functions) {
    if (function.header.empty()) continue;
    const facts::Function*& known = by_word[member_name(function.name)];
    if (known == nullptr || merit(&function) > merit(known)) known = &function;
  }
  // A call, or the declaration of an object.
  static const std::regex use = regex_of(R"((\w+)\s*(<[^()]*>)?\s*(\(|\s\w+\s*[({;]))");
  std::vector<harness::Call> calls;
  int number = 0;
  for (const std::string& whole : lines_of(code)) {
    ++number;
    const std::string line = whole.substr(0, std::min<size_t>(whole.find("//"), 400));
    for (std::sregex_iterator match(line.begin(), line.end(), use), end; match != end; ++match) {
      const auto known = by_word.find(match->str(1));
      if (known != by_word.end() &&
          (match->str(3) == "(" || known->second->native.value().way == facts::Way::kConstructor))
        calls.push_back({known->second->name, number});
    }
  }
  return calls;
}

}  // namespace lorimer::stages

#include "prove/trial/sites.h"

#include <map>
#include <set>

#include "prove/trial/runtime/protocol.h"

namespace lorimer::trial {
namespace {

/// The text after `key`, up to the first of `ends`. Empty without the key.
std::string after(std::string_view text, std::string_view key, std::string_view ends) {
  const size_t start = text.find(key);
  if (start == std::string_view::npos) return "";
  text.remove_prefix(start + key.size());
  return std::string(text.substr(0, text.find_first_of(ends)));
}

/// The numbered debug records, such as "!12 = !DILocation(line: 7, ...)".
class Metadata {
 public:
  explicit Metadata(const Strings& lines) {
    for (const std::string& line : lines) {
      if (line.starts_with('!')) records_[line.substr(0, line.find(' '))] = line;
    }
  }

  int line_of(std::string_view instruction) const {
    return std::atoi(after(follow(instruction, "!dbg "), "line: ", ",)").c_str());
  }

  std::string file_of(std::string_view definition) const {
    return after(follow(follow(definition, "!dbg "), "file: "), "filename: \"", "\"");
  }

 private:
  std::string_view follow(std::string_view text, std::string_view key) const {
    const auto found = records_.find(after(text, key, " ,)"));
    return found == records_.end() ? "" : found->second;
  }

  std::map<std::string, std::string_view> records_;
};

/// The comma-separated items of the bracket that opens at the start of `text`.
Strings bracketed(std::string_view text) {
  Strings items(1);
  int depth = 0;
  for (const char letter : text) {
    if (has_text(")]}>", {&letter, 1}) && --depth == 0) break;
    if (letter == ',' && depth == 1) {
      items.emplace_back();
    } else if (depth > 0) {
      items.back() += letter;
    }
    if (has_text("([{<", {&letter, 1})) ++depth;
  }
  return items;
}

bool is_pointer(std::string_view type) {
  return type == "ptr" || type.ends_with('*');
}

/// One call instruction: `%5 = call i8* @name(i32 noundef %4), !dbg !20`.
struct Instruction {
  std::string callee;
  std::string result;
  Strings result_words;
  Strings arguments;
};

std::optional<Instruction> parse_call(const std::string& line) {
  const size_t call = line.find(" call ");
  const size_t name = line.find(" @");
  if (call == std::string::npos || name == std::string::npos) return std::nullopt;
  const std::string callee = after(line, " @", "( ,)");
  const size_t bracket = name + 2 + callee.size();
  if (line[bracket] != '(' || callee.starts_with("llvm.")) return std::nullopt;
  return Instruction{.callee = callee,
                     .result = trim(line.substr(0, call)),
                     .result_words = split(line.substr(call + 6, name - call - 6)),
                     .arguments = bracketed(std::string_view(line).substr(bracket))};
}

ProbeKind kind_of(const Strings& words, const std::set<std::string>& locals) {
  const bool plain = words.size() >= 2 && std::none_of(words.begin(), words.end(), [](const auto& word) {
                       return word.find_first_of("()") != std::string::npos;
                     });
  if (!plain) return kProbeNone;
  if (words[0] == "i32") return kProbeInt32;
  if (words[0] == "i64") return kProbeInt64;
  if (!is_pointer(words[0])) return kProbeNone;
  if (words.back() == "null") return kProbeNullConstant;
  return locals.contains(words.back()) ? kProbeLocal : kProbePointer;
}

std::string entry_mark(const Instruction& call, size_t site, const std::set<std::string>& locals) {
  uint32_t kinds = 0;
  std::string values;
  for (size_t i = 0; i < std::min<size_t>(call.arguments.size(), kProbeArguments); ++i) {
    const Strings words = split(call.arguments[i]);
    const ProbeKind kind = kind_of(words, locals);
    kinds |= static_cast<uint32_t>(kind) << (i * kProbeKindBits);
    if (kind != kProbeNone) values += fmt::format(", {} {}", words.front(), words.back());
  }
  return fmt::format("  %lorimer.{0} = call i32 (i32, i32, ...) @lorimer_enter(i32 {0}, i32 {1}{2})\n", site,
                     kinds, values);
}

std::string exit_mark(const Instruction& call, size_t site) {
  Strings words = call.result_words;
  std::erase_if(words, [](const std::string& word) { return word == "noalias" || word == "noundef"; });
  const bool simple = words.size() == 1 || (words.size() > 1 && words.back().ends_with("...)") &&
                                            !words[0].starts_with('{') && !words[1].ends_with('*'));
  const bool pointer = !call.result.empty() && simple && is_pointer(words[0]);
  const std::string result = pointer ? words[0] + " " + split(call.result).front() : "i64 0";
  return fmt::format("  call void (i32, ...) @lorimer_leave(i32 %lorimer.{}, {})\n", site, result);
}

/// A site is the described call of its function that starts nearest before it. A described call whose
/// name no site has (the header renames it) is the last undescribed site on its line.
void describe(std::vector<Site>& sites, const harness::Description& description) {
  std::set<std::string> callees;
  for (Site& site : sites) {
    callees.insert(site.function);
    int nearest = 0;
    for (const harness::Call& call : description.calls) {
      if (call.function != site.function) continue;
      if (!site.project || (call.line <= site.line && call.line > nearest)) {
        site.after_success = call.after_success;
        nearest = call.line <= site.line ? call.line : 0;
      }
      site.project = true;
    }
    if (site.function == description.isf) site.project = true;
  }
  for (const harness::Call& call : description.calls) {
    if (callees.contains(call.function)) continue;
    const auto site = std::find_if(sites.rbegin(), sites.rend(), [&](const Site& candidate) {
      return !candidate.project && candidate.line == call.line;
    });
    if (site != sites.rend()) *site = {call.function, call.line, site->variadic, true, call.after_success};
  }
}

}  // namespace

Marked mark_sites(std::string_view ir, std::string_view source, const harness::Description& description) {
  const Strings lines = lines_of(ir);
  const Metadata metadata(lines);
  std::set<std::string> own_functions;
  for (const std::string& line : lines) {
    if (line.starts_with("define ") && Path(metadata.file_of(line)).filename() == source) {
      own_functions.insert(after(line, " @", "("));
    }
  }

  Marked marked;
  bool in_own_function = false;
  std::set<std::string> locals;
  for (const std::string& line : lines) {
    if (line.starts_with("define ") || line == "}") {
      in_own_function = own_functions.contains(after(line, " @", "("));
      locals.clear();
    }
    if (has_text(line, " = alloca ")) locals.insert(split(line).front());
    const std::optional<Instruction> call = in_own_function ? parse_call(line) : std::nullopt;
    const size_t site = marked.sites.size();
    if (!call || own_functions.contains(call->callee) || site == kProbeSites) {
      marked.ir += line + "\n";
      continue;
    }
    marked.ir += entry_mark(*call, site, locals) + line + "\n" + exit_mark(*call, site);
    marked.sites.push_back({.function = call->callee,
                            .line = metadata.line_of(line),
                            .variadic = call->result_words.back().ends_with("...)")});
  }
  marked.ir += "declare i32 @lorimer_enter(i32, i32, ...)\ndeclare void @lorimer_leave(i32, ...)\n";
  describe(marked.sites, description);
  return marked;
}

}  // namespace lorimer::trial

#include "prove/trial/sites.h"

#include <map>
#include <set>
#include <utility>

#include "base/cxx_names.h"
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

  int place_of(std::string_view instruction, std::string_view key) const {
    return std::atoi(after(follow(instruction, "!dbg "), key, ",)").c_str());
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

std::string name_of(const std::string& symbol) {
  const std::string bare = replace_all(symbol, "\"", "");
  return bare.starts_with("_Z") ? plain_name(demangled(bare)) : bare;
}

bool is_pointer(std::string_view type) {
  return type == "ptr" || type.ends_with('*');
}

/// One call instruction: `%5 = call i8* @name(i32 noundef %4), !dbg !20`.
struct Instruction {
  /// Empty for a call through a pointer.
  std::string callee;
  std::string result;
  Strings result_words;
  Strings arguments;
};

/// Where the callee, `@name` or `%5`, starts and ends: the first value that a bracket follows at once.
std::optional<std::pair<size_t, size_t>> callee_in(const std::string& line, size_t from) {
  for (size_t start = line.find_first_of("@%", from); start != std::string::npos;
       start = line.find_first_of("@%", start + 1)) {
    const size_t end = line.find_first_of("( ,)", start);
    if (end != std::string::npos && line[end] == '(') return std::pair(start, end);
  }
  return std::nullopt;
}

/// Room for a result that is a structure comes first in the IR. It goes last, so that positions are as in C.
void move_result_last(Strings& arguments) {
  if (!has_text(arguments.front(), " sret(")) return;
  const Strings words = split(arguments.front());
  arguments.erase(arguments.begin());
  arguments.push_back(words.front() + " " + words.back());
}

/// A function that has no prototype is called as `bitcast (type @name to type)(arguments)`.
std::string without_cast_callee(const std::string& line) {
  const size_t cast = line.find("...) bitcast (", line.find(" call "));
  const size_t name = line.find(" @", cast);
  const size_t arguments = line.find("*)(", name);
  if (arguments == std::string::npos) return line;
  return line.substr(0, line.find(' ', cast)) + " @" + after(line.substr(name), "@", " ") +
         line.substr(arguments + 2);
}

std::optional<Instruction> parse_call(const std::string& text) {
  const std::string line = without_cast_callee(text);
  const size_t call = std::min(line.find(" call "), line.find(" invoke "));
  if (call == std::string::npos || has_text(line, " asm ") || has_text(line, " @llvm.")) return std::nullopt;
  const auto callee = callee_in(line, call);
  if (!callee) return std::nullopt;
  const auto [start, end] = *callee;
  const size_t words = line.find(' ', call + 1);
  Instruction instruction = {.callee = line[start] == '@' ? line.substr(start + 1, end - start - 1) : "",
                             .result = trim(line.substr(0, call)),
                             .result_words = split(line.substr(words, start - words)),
                             .arguments = bracketed(std::string_view(line).substr(end))};
  move_result_last(instruction.arguments);
  return instruction;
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
  const std::string leave = fmt::format("  call void (i32, ...) @lorimer_leave(i32 %lorimer.{}, ", site);
  // A small structure comes back in registers. Its first pointer stands for it.
  const Strings members = words[0] == "{" ? bracketed(join(words, " ")) : Strings();
  for (size_t i = 0; i < members.size(); ++i) {
    if (!is_pointer(trim(members[i]))) continue;
    return fmt::format("  %lorimer.member.{0} = extractvalue {{{1}}} {2}, {3}\n{4}{5} %lorimer.member.{0})\n",
                       site, join(members, ","), split(call.result).front(), i, leave, members[i]);
  }
  const bool simple = words.size() == 1 || (words.size() > 1 && words.back().ends_with("...)") &&
                                            !words[0].starts_with('{') && !words[1].ends_with('*'));
  const bool pointer = !call.result.empty() && simple && is_pointer(words[0]);
  const std::string result = pointer ? words[0] + " " + split(call.result).front() : "i64 0";
  return leave + result + ")\n";
}

}  // namespace

Marked mark_sites(std::string_view ir, std::string_view source) {
  // An invoke, which is a call that may throw, takes two lines.
  const Strings lines = lines_of(replace_all(std::string(ir), "\n          to label ", " to label "));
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
  // Where an invoke goes on is the next block.
  std::string after_label;
  for (const std::string& line : lines) {
    if (line.starts_with("define ") || line == "}") {
      in_own_function = own_functions.contains(after(line, " @", "("));
      locals.clear();
    }
    if (line.starts_with("define ") &&
        (in_own_function || is_standard_name(name_of(after(line, " @", "("))))) {
      marked.ir += std::string(line).insert(line.rfind(" #"), " nosanitize_coverage") + "\n";
      continue;
    }
    if (has_text(line, " = alloca ")) locals.insert(split(line).front());
    const std::optional<Instruction> call = in_own_function ? parse_call(line) : std::nullopt;
    const size_t site = marked.sites.size();
    if (!call || own_functions.contains(call->callee) || is_standard_name(name_of(call->callee)) ||
        site == kProbeSites) {
      marked.ir += line + "\n";
      if (!line.empty()) marked.ir += std::exchange(after_label, "");
      continue;
    }
    marked.ir += entry_mark(*call, site, locals) + line + "\n";
    (has_text(line, " to label ") ? after_label : marked.ir) += exit_mark(*call, site);
    marked.sites.push_back({.function = name_of(call->callee),
                            .line = metadata.place_of(line, "line: "),
                            .column = metadata.place_of(line, "column: "),
                            .variadic = call->result_words.back().ends_with("...)")});
  }
  marked.ir += "declare i32 @lorimer_enter(i32, i32, ...)\ndeclare void @lorimer_leave(i32, ...)\n";
  return marked;
}

}  // namespace lorimer::trial

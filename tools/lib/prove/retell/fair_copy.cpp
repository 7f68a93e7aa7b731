#include "prove/retell/fair_copy.h"

#include <utility>

#include "learn/facts/facts.h"

namespace lorimer::retell {
namespace {

using Line = Transcript::Line;
using Lines = std::vector<Line>;
using Names = std::set<std::string>;

constexpr long kRepeatsForALoop = 3;

Names names_in(const std::string& text) {
  const Strings words = facts::identifiers_in(text);
  return {words.begin(), words.end()};
}

Names variables_in(const Line& line) {
  const Tokens tokens = tokens_of(line.text);
  Names names;
  for (size_t place = 0; place < tokens.size(); ++place) {
    if (is_free_name(tokens, place)) names.insert(tokens[place].text);
  }
  return names;
}

/// A structure that was made as zeros needs none written to it.
void drop_second_zeros(Lines& lines) {
  Names blank;
  std::erase_if(lines, [&](const Line& line) {
    for (const std::string& name : line.acts ? variables_in(line) : Names()) blank.erase(name);
    if (line.declares && (has_text(line.text, " = calloc(") || line.text.ends_with(" = {0};")))
      blank.insert(line.subject);
    return !line.declares && blank.contains(line.subject) &&
           (line.text.ends_with(" = 0;") || line.text.ends_with(" = NULL;"));
  });
}

/// Upkeep counts as a call if the calls need a global that it touches.
void weigh_upkeep(const Outline& outline, Lines& lines) {
  for (bool more = true; std::exchange(more, false);) {
    Strings named;
    for (const Line& line : lines) {
      if (line.acts) append(named, facts::identifiers_in(line.text));
    }
    const Names needed = outline.needed_by(named);
    for (Line& line : lines) {
      if (!line.is_upkeep || line.acts) continue;
      const bool assigns = has_text(line.text, " = ");
      const Names touched =
          outline.needed_by(assigns ? Strings{line.subject} : facts::identifiers_in(line.text));
      line.acts = std::ranges::any_of(touched, [&](const std::string& name) {
        return needed.contains(name) && outline.find(name)->text.starts_with("static") &&
               !outline.find(name)->is_function();
      });
      more |= line.acts;
    }
  }
}

Lines without_unused(const Lines& lines, bool in_cxx) {
  Names in_calls;
  for (const Line& line : lines) {
    if (line.acts) in_calls.merge(variables_in(line));
  }
  Lines kept;
  Names used;
  for (Line line : Lines(lines.rbegin(), lines.rend())) {
    const bool is_used = used.contains(line.subject) || (!line.declares && in_calls.contains(line.subject));
    if (!line.acts && (line.is_upkeep || !is_used)) continue;
    // In C++ an object's end may matter.
    const size_t equals = line.text.find(" = ");
    if (line.declares && !is_used && equals != kNowhere && (!in_cxx || line.text.starts_with("auto *"))) {
      line.text.erase(0, equals + 3);
      line.declares = false;
    }
    used.merge(variables_in(line));
    kept.insert(kept.begin(), line);
  }
  return kept;
}

std::string statements_of(const Lines& lines, Manner manner) {
  std::string text;
  for (auto line = lines.begin(); line != lines.end();) {
    const long repeats =
        std::find_if(line, lines.end(), [&](const Line& next) { return next.text != line->text; }) - line;
    const bool loops = repeats >= kRepeatsForALoop;
    text += fmt::format("  {}{}\n", loops ? fmt::format("for (int i = 0; i < {}; i++) ", repeats) : "",
                        line->text);
    line += loops ? repeats : 1;
  }
  if (!manner.frees_blocks) return text + "  _Exit(0);  // Without a search for leaks.\n";
  for (const Line& line : lines) {
    if (line.is_block)
      text += fmt::format("  free({}{});\n", line.text.starts_with("const ") ? "(void *)" : "", line.subject);
  }
  return text + "  return 0;\n";
}

/// The C library's headers that the text needs.
Strings standard_headers(const Names& names) {
  static const std::vector<std::pair<std::string, std::string>> by_name = {
      {"errno.h", "errno"},
      {"fcntl.h", "open fcntl"},
      {"stdint.h", "uint8_t int64_t"},
      {"sys/mman.h", "memfd_create"},
      {"unistd.h", "close dup pwrite readlink"},
      {"sys/uio.h", "iovec"},
      {"forward_list", "std::forward_list"},
      {"initializer_list", "fuzz_any_of"},
      {"memory", "std::unique_ptr std::shared_ptr"},
      {"sstream", "std::istringstream std::ostringstream"},
      {"string", "std::string"},
      {"vector", "std::vector"},
      {"utility", "std::move std::declval"}};
  Strings headers = {"stdio.h", "stdlib.h", "string.h"};
  for (const auto& [header, offered] : by_name) {
    if (std::ranges::any_of(split(offered), [&](const std::string& name) { return names.contains(name); }))
      headers.push_back(header);
  }
  return headers;
}

}  // namespace

std::string fair_copy(const Outline& outline, Transcript transcript, const std::set<int>& left_out,
                      Manner manner) {
  std::erase_if(transcript.lines, [&](const Line& line) {
    return std::ranges::any_of(line.stretches, [&](int stretch) { return left_out.contains(stretch); });
  });
  drop_second_zeros(transcript.lines);
  weigh_upkeep(outline, transcript.lines);
  const std::string statements = statements_of(without_unused(transcript.lines, manner.in_cxx), manner);
  const Names named = names_in(statements);
  const Names needed = outline.needed_by({named.begin(), named.end()});

  std::string own_headers;
  std::string definitions;
  for (const Definition& definition : outline.definitions()) {
    // Some projects refuse to follow setjmp.h.
    if (definition.text.starts_with("#include \"") ||
        (!own_headers.empty() && definition.text == "#include <setjmp.h>"))
      own_headers += definition.text + "\n";
    if (std::ranges::any_of(definition.names, [&](const std::string& name) { return needed.contains(name); }))
      definitions += "\n" + definition.text + "\n";
  }
  const Names all = names_in(definitions + statements);
  std::string text = all.contains("memfd_create") || all.contains("memmem") ? "#define _GNU_SOURCE 1\n" : "";
  for (const std::string& header : standard_headers(all)) text += fmt::format("#include <{}>\n", header);
  text += own_headers + definitions + "\nint main(void) {\n";
  for (const auto& [name, bytes] : transcript.arrays) {
    const std::string literal = literal_of(bytes);
    if (named.contains(name))
      text += fmt::format("  static const char {}[] ={}{};\n", name, literal.size() > 64 ? "\n      " : " ",
                          literal);
  }
  return text + statements + "}\n";
}

}  // namespace lorimer::retell

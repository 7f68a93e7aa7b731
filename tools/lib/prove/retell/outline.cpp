#include "prove/retell/outline.h"

#include "learn/facts/facts.h"

namespace lorimer::retell {
namespace {

Tokens copy_of(Run run) {
  return {run.begin(), run.end()};
}

Statement over_iterators(Statement loop) {
  const std::vector<Run> parts = pieces_of(loop.tokens, ":");
  loop.body.insert(loop.body.begin(), {"", tokens_of(text_of(parts[0]) + " = *position")});
  const Statement range = {"", tokens_of("auto &&range = " + text_of(parts[1]))};
  loop.tokens = tokens_of("auto position = range.begin(); position != range.end(); ++position");
  return {"{", {}, {range, loop}};
}

/// Takes one statement from the front of `rest`, with the `else` that belongs to it.
void take_statement(Run& rest, Statements& list) {
  static const Strings keywords = split("if else for while do switch try catch");
  const auto take = [&](size_t count) {
    const Run taken = rest.first(std::min(count, rest.size()));
    rest = rest.subspan(std::min(count + 1, rest.size()));
    return taken;
  };
  if (rest.empty()) return;
  const std::string first = rest[0].text;
  if (first == "{") {
    Statement& block = list.emplace_back(Statement{first});
    for (Run inside = take(closing(rest, 0)).subspan(1); !inside.empty();) take_statement(inside, block.body);
  } else if (first == "case" || (rest.size() > 1 && rest[1] == ":")) {
    list.push_back({"case", copy_of(take(place_of(rest, ":")))});
  } else if (contains(keywords, first)) {
    Statement statement = {first};
    take(0);
    if (first != "else" && !rest.empty() && rest[0] == "(")
      statement.tokens = copy_of(take(closing(rest, 0)).subspan(1));
    take_statement(rest, statement.body);
    const bool is_range = first == "for" && pieces_of(statement.tokens, ";").size() == 1;
    list.push_back(is_range ? over_iterators(statement) : statement);
    if (first == "if" && !rest.empty() && rest[0] == "else") take_statement(rest, list);
  } else if (const Run simple = take(place_of(rest, ";")); !simple.empty()) {
    list.push_back({"", copy_of(simple)});
  }
}

/// Without `template <...>` and attributes before it.
Run bare(Run run) {
  if (run[0] == "template") return run.subspan(place_of(run, ">") + 1);
  return run[0] == "__attribute__" ? run.subspan(closing(run, 1) + 1) : run;
}

size_t length_of_first(Run run) {
  if (run[0].text.starts_with('#')) return 1;
  const size_t end = place_of(run, "; {");
  if (end < run.size() && run[end] == "{" && end > 0 && run[end - 1] == ")") return closing(run, end) + 1;
  return std::min(place_of(run, ";") + 1, run.size());
}

Strings names_in(const Definition& definition) {
  if (definition.is_directive()) {
    const Strings words = split(definition.text, " (");
    return words[0] == "#define" ? Strings{words.at(1)} : Strings();
  }
  Strings names;
  for (const Run declarator : pieces_of(bare(definition.tokens), ", }")) {
    for (const char* marks : {"= ( [ { : ;", "= ( [ ;"}) {
      const size_t end = place_of(declarator, marks);
      if (end > 0 && declarator[end - 1].is_name()) add_once(names, declarator[end - 1].text);
    }
  }
  std::erase_if(names, [](const std::string& name) { return name == "struct" || name == "final"; });
  return names;
}

}  // namespace

bool Definition::is_function() const {
  return tokens.back() == "}";
}

Run Definition::head() const {
  return Run(tokens).first(place_of(tokens, "{"));
}

std::vector<Run> Definition::parameters() const {
  const Run declaration = bare(head());
  const size_t open = place_of(declaration, "(");
  return pieces_of(declaration.subspan(open + 1, closing(declaration, open) - open - 1), ",");
}

Statements Definition::body() const {
  Run rest = Run(tokens).subspan(head().size());
  Statements block;
  take_statement(rest, block);
  return block.at(0).body;
}

Outline::Outline(std::string_view source) {
  const Tokens tokens = tokens_of(source);
  for (Run rest = tokens; !rest.empty();) {
    const Run own = rest.first(length_of_first(rest));
    rest = rest.subspan(own.size());
    const size_t length = own.back().offset + own.back().text.size() - own[0].offset;
    Definition definition = {std::string(source.substr(own[0].offset, length)), copy_of(own)};
    definition.names = names_in(definition);
    definitions_.push_back(std::move(definition));
  }
}

const Definition* Outline::find(const std::string& name) const {
  const Definition* found = nullptr;
  for (const Definition& definition : definitions_) {
    if (contains(definition.names, name)) found = &definition;
  }
  return found;
}

std::set<std::string> Outline::needed_by(Strings names) const {
  std::set<std::string> needed;
  for (size_t next = 0; next < names.size(); ++next) {
    const Definition* definition = find(names[next]);
    if (definition != nullptr && needed.insert(names[next]).second)
      append(names, facts::identifiers_in(definition->text));
  }
  return needed;
}

}  // namespace lorimer::retell

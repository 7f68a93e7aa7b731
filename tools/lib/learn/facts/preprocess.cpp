#include "learn/facts/preprocess.h"

#include "learn/facts/old_style.h"
#include "learn/facts/parentheses.h"

namespace lorimer::facts {
namespace {

Strings as_preprocessor(const Strings& compile) {
  static const Strings with_value = {"-o", "-MF", "-MT", "-MQ", "-mllvm"};
  // The grammar does not know clang's qualifiers for pointers.
  Strings arguments = split("clang -E -dD -w -D_Nullable= -D_Nonnull= -D_Null_unspecified=");
  for (size_t i = 1; i < compile.size(); ++i) {
    const std::string& argument = compile[i];
    if (contains(with_value, argument)) {
      ++i;
    } else if (argument != "-c" && !argument.starts_with("-M") && !argument.starts_with("-Wp,-M")) {
      arguments.push_back(argument);
    }
  }
  return arguments;
}

Macro parse_definition(std::string_view text) {
  const size_t name_end = std::min(text.find_first_of("( "), text.size());
  Macro macro = {.name = std::string(text.substr(0, name_end))};
  text.remove_prefix(name_end);
  if (text.starts_with('(')) {
    macro.function_like = true;
    macro.parameters = split(text.substr(0, text.find(')')), "(, ");
    text.remove_prefix(text.find(')') + 1);
  }
  macro.body = trim(text);
  return macro;
}

void blank_attributes(std::string& text) {
  for (size_t at = text.find("__attribute__"); at != std::string::npos; at = text.find("__attribute__", at)) {
    const size_t end = closing_parenthesis(text, at);
    for (; at <= end; ++at) text[at] = text[at] == '\n' ? '\n' : ' ';
  }
}

}  // namespace

const std::string* Originals::intern(const std::string& file) {
  return &files_.try_emplace(file).first->first;
}

const Strings& Originals::lines(const std::string& file) {
  std::optional<Strings>& lines = files_[file];
  // A #line directive may name a file that is not there.
  if (!lines) lines = fs::is_regular_file(tree_ / file) ? lines_of(read_file(tree_ / file)) : Strings();
  return *lines;
}

std::string_view Originals::line(Place place) {
  const Strings& all = lines(*place.file);
  if (place.line < 1 || static_cast<size_t>(place.line) > all.size()) return "";
  return all[place.line - 1];
}

Preprocessed preprocess(Command compiler, Originals& originals) {
  compiler.arguments = as_preprocessor(compiler.arguments);
  Preprocessed unit;
  Place place;
  for (const std::string& line : lines_of(run_checked(compiler).out)) {
    if (line.starts_with("# ")) {
      const size_t open = line.find('"');
      const size_t close = line.rfind('"');
      const std::string name = line.substr(open + 1, close - open - 1);
      const Path file = (compiler.folder / name).lexically_normal().lexically_proximate(originals.tree());
      // A project's own header is marked as the system's when -idirafter finds it.
      const bool system =
          name.starts_with('<') || (has_text(line.substr(close), " 3") && file.string().starts_with("../"));
      place = {system ? nullptr : originals.intern(file), std::atoi(line.c_str() + 2)};
      continue;
    }
    if (place.file != nullptr && line.starts_with("#define ")) {
      unit.macros.emplace_back(parse_definition(std::string_view(line).substr(8)), place);
    } else if (place.file != nullptr && line.starts_with("#undef ")) {
      std::erase_if(unit.macros, [&](const auto& entry) { return entry.first.name == line.substr(7); });
    } else if (place.file != nullptr && !trim(line).empty() && !trim(line).starts_with('#')) {
      unit.text += line + "\n";
      unit.places.push_back(place);
    }
    ++place.line;
  }
  unit.places.push_back({originals.intern(""), 0});
  blank_attributes(unit.text);
  unit.text = with_modern_definitions(unit.text);
  return unit;
}

}  // namespace lorimer::facts

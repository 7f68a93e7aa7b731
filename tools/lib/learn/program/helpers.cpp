#include "learn/program/helpers.h"

#include "base/letters.h"
#include "learn/facts/facts.h"

namespace lorimer::program {
namespace {

using Helpers = std::map<std::string, Helper>;

std::vector<Part> read_parts(const Path& file) {
  std::vector<Part> all;
  for (const std::string& line : lines_of(read_file(resource("oss-fuzz-templates" / file)))) {
    const std::string rest = line.substr(line.find(':') + 1);
    if (line.starts_with("//part:")) {
      all.push_back({split(rest)});
    } else if (all.empty()) {
      continue;
    } else if (line.starts_with("//start:")) {
      all.back().start += rest + "\n";
    } else if (line.starts_with("//finish:")) {
      all.back().finish += rest + "\n";
    } else if (line == "//acts") {
      all.back().acts = true;
    } else if (line == "//apart") {
      all.back().apart = true;
    } else if (line.starts_with("#include")) {
      all.back().includes.push_back(line);
    } else {
      all.back().code += line + "\n";
    }
  }
  return all;
}

/// A part that C lacks comes before the next one of its file that C has too.
std::vector<Part> read_cxx_parts() {
  std::vector<Part> own = read_parts("harness-cxx.part");
  std::vector<Part> all;
  for (Part part : read_parts("harness.part")) {
    const auto other = std::ranges::find(own, part.names[0], [](const Part& one) { return one.names[0]; });
    if (other != own.end()) {
      all.insert(all.end(), own.begin(), other + 1);
      own.erase(own.begin(), other + 1);
      continue;
    }
    for (std::string* code : {&part.code, &part.start}) {
      for (const auto& [in_c, in_cxx] :
           {std::pair("(FuzzBytes){", "FuzzBytes{"), {"NULL", "nullptr"}, {"(void)", "()"}})
        *code = replace_all(*code, in_c, in_cxx);
    }
    all.push_back(part);
  }
  append(all, own);
  return all;
}

std::vector<Part> with_uses(std::vector<Part> all) {
  for (size_t index = 0; index < all.size(); ++index) {
    Part& part = all[index];
    const Strings around = facts::identifiers_in(part.start + part.finish);
    if (!around.empty() && around[0].starts_with("fuzz_")) part.upkeep = around[0];
    const Strings names = facts::identifiers_in(part.code + part.start + part.finish);
    for (size_t earlier = 0; earlier < index; ++earlier) {
      if (std::ranges::find_first_of(names, all[earlier].names) != names.end()) part.uses.push_back(earlier);
    }
  }
  return all;
}

/// Of such text as "static const char *name".
facts::Variable read_variable(std::string_view text) {
  Strings words = split(text, " *\n");
  facts::Variable variable = {words.back()};
  words.pop_back();
  variable.type.constant = std::erase(words, "const") > 0;
  std::erase(words, "static");
  variable.type.base = join(words, " ");
  variable.type.stars.assign(std::ranges::count(text, '*'), '*');
  return variable;
}

int bits_in(std::string_view code, const Helpers& known) {
  int bits = 0;
  for (const std::string& name : facts::identifiers_in(code)) {
    if (const auto helper = known.find(name); helper != known.end()) bits += helper->second.bits;
  }
  return bits;
}

/// Adds the function or variable that `code` starts with, if the part names it.
void read_helper(const Part& part, std::string_view code, Helpers& known) {
  const size_t end = code.find_first_of("(;=\n");
  if (end == std::string::npos || !is_word_letter(code[0]) || code.starts_with("typedef")) return;
  const facts::Variable declared = read_variable(code.substr(0, end));
  const std::string& name = declared.name;
  if (!contains(part.names, name)) return;
  facts::Type type = declared.type;
  int bits = 0;
  if (code[end] == '(') {
    type.function = true;
    for (const std::string& parameter : split(code.substr(end + 1, code.find(')') - end - 1), ",")) {
      if (parameter != "void") type.parameters.push_back(read_variable(parameter));
    }
    const std::string_view line = code.substr(0, code.find('\n'));
    bits =
        bits_in(line.ends_with('}') || line.ends_with(';') ? line : code.substr(0, code.find("\n}")), known);
  }
  known[name] = {type, part.acts, name == "fuzz_choose" ? 8 : name == "fuzz_flag" ? 1 : bits};
}

Helpers read_helpers() {
  Helpers known;
  read_helper({.names = {"free"}, .acts = true}, "void free(void *memory);", known);
  for (const Part& part : parts()) {
    for (std::string_view rest = part.code; !rest.empty(); rest.remove_prefix(rest.find('\n') + 1))
      read_helper(part, rest, known);
  }
  return known;
}

}  // namespace

const std::vector<Part>& parts(bool in_cxx) {
  static const std::vector<Part> of_c = with_uses(read_parts("harness.part"));
  if (!in_cxx) return of_c;
  static const std::vector<Part> of_cxx = with_uses(read_cxx_parts());
  return of_cxx;
}

std::vector<bool> parts_for(const Strings& names, bool in_cxx) {
  std::vector<bool> needed(parts(in_cxx).size());
  // A part uses only those before it, so one pass from the end finds all.
  for (size_t index = needed.size(); index-- > 0;) {
    const Part& part = parts(in_cxx)[index];
    const bool is_named = std::ranges::find_first_of(names, part.names) != names.end();
    if (!needed[index] && !is_named && !contains(names, part.upkeep)) continue;
    needed[index] = true;
    for (const size_t used : part.uses) needed[used] = true;
  }
  return needed;
}

const Helpers& helpers() {
  static const Helpers all = read_helpers();
  return all;
}

const Helper* find_helper(const std::string& name) {
  const auto found = helpers().find(name);
  return found == helpers().end() ? nullptr : &found->second;
}

int bits_taken_by(std::string_view code) {
  return bits_in(code, helpers());
}

}  // namespace lorimer::program

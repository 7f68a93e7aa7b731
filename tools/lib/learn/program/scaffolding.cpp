#include "learn/program/scaffolding.h"

#include "base/process.h"
#include "learn/facts/facts.h"
#include "learn/program/walk.h"

namespace lorimer::program {
namespace {

constexpr int kBytesForRepeats = 16;
constexpr long kMostBits = 8L * kLongestTrailer;
/// How many rounds of a loop, and how many calls of a callback, get choices of their own.
constexpr long kRoundsWithChoices = 8;

std::string entry_point(const Frame& frame, const Part& all, std::string_view routine) {
  return fmt::format(
      "{}int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {{\n{}{}{}(input);\n{}return 0;\n}}\n",
      frame.in_cxx ? "extern \"C\" " : "",
      frame.trailer > 0 ? "// An input too short for a trailer is all document.\n"
                          "FuzzBytes input = {data, size < FUZZ_TRAILER ? size : size - FUZZ_TRAILER};\n"
                        : "FuzzBytes input = {data, size};\n",
      all.start, routine, all.finish);
}

template <class Filter>
Part parts_where(const Strings& names, bool in_cxx, const Filter& counts) {
  const std::vector<bool> needed = parts_for(names, in_cxx);
  Part all;
  for (size_t index = 0; index < needed.size(); ++index) {
    const Part& part = parts(in_cxx)[index];
    if (!needed[index] || !counts(part)) continue;
    append(all.includes, part.includes);
    all.code += part.code;
    all.start += part.start;
    all.finish.insert(0, part.finish);
  }
  return all;
}

/// The #include lines that the harness's own code needs, in paragraphs.
std::string own_inclusions(const Frame& frame, const std::string& code, const Strings& more) {
  const Strings names = facts::identifiers_in(code);
  std::set<std::string> includes(more.begin(), more.end());
  for (const auto& [name, header] :
       {std::pair("std::unique_ptr", "memory"), {"std::string", "string"}, {"std::move", "utility"}}) {
    if (contains(names, name)) includes.insert(fmt::format("#include <{}>", header));
  }
  if (has_text(code, "catch (const std::")) includes.emplace("#include <stdexcept>");
  std::string text = join({includes.begin(), includes.end()}, "\n") + "\n\n";
  for (const std::string& header : frame.headers) text += fmt::format("#include \"{}\"\n", header);
  // It comes last, since some projects refuse to follow it.
  if (contains(names, "setjmp") || contains(names, "jmp_buf")) text += "\n#include <setjmp.h>\n";
  return text;
}

/// Counts the bits of the trailer on a program's most demanding path.
class Demand {
 public:
  explicit Demand(const Program& program) : program_(program) {}

  long of(const Routine& routine) {
    // One that is being counted calls itself.
    const auto [known, is_new] = routines_.emplace(routine.name, 8 * kBytesForRepeats);
    if (is_new) known->second = chooses(routine) ? of(routine.body) : 0;
    return known->second;
  }

 private:
  /// Whether anything but its own recursion would count.
  bool chooses(const Routine& routine) const {
    bool found = false;
    each_statement(routine.body, [&](const Statement& step) { found |= step.kind == Kind::kChoice; });
    each_expression(routine.body, [&](const Expression& part) {
      found |= own_bits(part) > 0 || (names_function(part) && part.name != routine.name &&
                                      find_routine(program_, part.name) != nullptr);
    });
    return found;
  }

  static long own_bits(const Expression& part) {
    if (part.form == Form::kOneOf) return 8;
    if (part.form == Form::kAnyOf) return static_cast<long>(part.operands.size());
    const Helper* helper = names_function(part) ? find_helper(part.name) : nullptr;
    return helper == nullptr ? 0 : helper->bits;
  }

  long of(const Expression& expression) {
    long bits = 0;
    each_part(expression, [&](const Expression& part) {
      const Routine* routine = names_function(part) ? find_routine(program_, part.name) : nullptr;
      bits += (routine == nullptr ? own_bits(part) : of(*routine)) *
              (part.form == Form::kRoutine ? kRoundsWithChoices : 1);
    });
    return bits;
  }

  long of(const Statement& statement) {
    const Expression& value = statement.value;
    long inner = 0;
    if (statement.kind == Kind::kChoice) {
      for (const Statement& branch : statement.body) inner = std::max(inner, of(branch));
      inner += 8;
    } else {
      inner = std::max(of(statement.body), of(statement.otherwise));
    }
    if (statement.kind == Kind::kLoop)
      inner *= value.form == Form::kNumber ? std::clamp(value.number, 0L, kMostBits) : kRoundsWithChoices;
    return of(statement.target) + of(value) + inner;
  }

  long of(const Statements& statements) {
    long bits = 0;
    for (const Statement& statement : statements) bits += of(statement);
    return std::min(bits, kMostBits);
  }

  const Program& program_;
  std::map<std::string, long> routines_;
};

}  // namespace

std::string formatted(const std::string& source) {
  return run_checked({.arguments = {"clang-format", "--assume-filename=harness.c",
                                    "--style={BasedOnStyle: Google, ColumnLimit: 100, SortIncludes: false, "
                                    "DerivePointerAlignment: false, PointerAlignment: Right, "
                                    "AllowShortCaseLabelsOnASingleLine: true}"},
                      .input = source})
      .out;
}

std::string opening(const Frame& frame) {
  std::string text;
  for (const std::string& line : lines_of(read_file(resource("oss-fuzz-templates/licence.txt"))))
    text += "//" + line.substr(1) + "\n";
  text += "\n";
  for (const std::string& paragraph : frame.comment)
    text += fmt::format("{}// {}\n", &paragraph == frame.comment.data() ? "" : "//\n", paragraph);
  return text;
}

std::string inclusions(const Strings& more, const Strings& headers, bool in_cxx) {
  std::set<std::string> includes(more.begin(), more.end());
  for (const std::string& name : split("stddef stdint stdio stdlib string"))
    includes.insert(in_cxx ? "#include <c" + name + ">" : "#include <" + name + ".h>");
  if (in_cxx && includes.erase("#include <errno.h>") > 0) includes.insert("#include <cerrno>");
  std::string text = in_cxx ? "" : "#ifndef _GNU_SOURCE\n#define _GNU_SOURCE\n#endif\n";
  text += join({includes.begin(), includes.end()}, "\n") + "\n\n";
  for (const std::string& header : headers) text += fmt::format("#include \"{}\"\n", header);
  return text;
}

Part parts_as_one(const Strings& names, bool in_cxx) {
  return parts_where(names, in_cxx, [](const Part&) { return true; });
}

std::string prelude(const Strings& names, bool in_cxx) {
  const Part shared = parts_where(names, in_cxx, [](const Part& part) { return !part.apart; });
  return inclusions(shared.includes, {}, in_cxx) + shared.code;
}

std::string scaffold(const Frame& frame, const std::string& code) {
  const Strings names = facts::identifiers_in(code);
  const Part all = parts_as_one(names, frame.in_cxx);
  const Part apart = parts_where(names, frame.in_cxx, [](const Part& part) { return part.apart; });
  std::string text = opening(frame) + "\n" + prelude(names, frame.in_cxx) + "\n" +
                     own_inclusions(frame, code, apart.includes);
  if (frame.trailer > 0) text += fmt::format("\n#define FUZZ_TRAILER {}\n", frame.trailer);
  text += "\n" + apart.code + "\n" + code + "\n";
  for (const std::string_view routine : {"fuzz_run", "run"}) {
    if (has_text(code, fmt::format(" {}(FuzzBytes ", routine)))
      return text + entry_point(frame, all, routine);
  }
  return text;
}

std::vector<bool> parts_of(const Program& program) {
  std::set<std::string> names = {"FuzzBytes"};
  for (const Routine& routine : program.routines) {
    each_statement(routine.body, [&](const Statement& statement) {
      if (statement.kind == Kind::kChoice) names.insert("fuzz_choose");
    });
    each_expression(routine.body, [&](const Expression& part) {
      if (part.form == Form::kOneOf) names.insert("fuzz_choose");
      if (part.form == Form::kAnyOf) names.insert("fuzz_flag");
      if (names_function(part) || part.form == Form::kVariable || part.form == Form::kNumber)
        names.insert(linked_name(part.name));
    });
  }
  return parts_for({names.begin(), names.end()});
}

int trailer_for(const Program& program) {
  long bits = program.routines.empty() ? 0 : Demand(program).of(program.routines[0]);
  const std::vector<bool> used = parts_of(program);
  for (size_t index = 0; index < used.size(); ++index) {
    if (used[index]) bits += bits_taken_by(parts()[index].start);
  }
  return static_cast<int>((std::min(bits, kMostBits) + 7) / 8);
}

int trailer_for(const std::string& code) {
  static const std::map<std::string, int> eighths = {
      {"fuzz_choose", 8},      {"FUZZ_ONE_OF", 8},
      {"FUZZ_TEXT_OF", 8},     {"fuzz_number", 8},
      {"fuzz_real", 8},        {"fuzz_any_real", 8},
      {"fuzz_any_integer", 8}, {"FUZZ_ANY_OF", 16},
      {"fuzz_one_of", 8},      {"fuzz_second_or", 8},
      {"fuzz_any_of", 16},     {"fuzz_capacity", 8},
      {"fuzz_chunk_size", 8},  {"fuzz_flag", 1},
      {"fuzz_reply", 2},       {"fuzz_steps", 8 * kBytesForRepeats}};
  int needed = 0;
  for (const std::string& name : facts::identifiers_in(code)) {
    if (const auto found = eighths.find(name); found != eighths.end()) needed += found->second;
  }
  return std::min((needed + 7) / 8 + (has_text(code, "fuzz_reply") ? 1 : 0), kLongestTrailer);
}

}  // namespace lorimer::program

#include "learn/traces/wrappers.h"

#include "base/sandbox.h"
#include "learn/traces/runtime/slots.h"
#include "target/project/flags.h"

namespace lorimer::traces {
namespace {

using facts::Function;
using facts::Parameter;
using facts::Shape;
using facts::Use;

constexpr int kCompilationsOfWrappers = 5;
constexpr size_t kMostCallbackParameters = 8;
constexpr std::string_view kFile = "wrappers.c";

/// Lines stand or fall alone, so that one which does not compile can be dropped.
struct Line {
  std::string text;
  /// The symbol that it wraps.
  std::string symbol;
};

bool is_buffer(const Shape& shape) {
  return shape.is_bytes() || shape.is(Shape::kInteger, 1);
}

int traits_of(const Shape& shape, const Parameter& use) {
  if (shape.base == Shape::kFunction) return kLorimerCode;
  if (shape.is(Shape::kFile, 1)) return kLorimerFile;
  if (shape.is(Shape::kInteger) && use.is(Use::kStreamRead)) return kLorimerDescriptor;
  const bool counts = shape.base == Shape::kInteger && shape.pointers <= 1 && use.masked_with.empty() &&
                      !use.is(Use::kIndexed);
  int traits = counts ? kLorimerCount : 0;
  if (!is_buffer(shape)) return traits;
  if (shape.is(Shape::kByte, 1)) traits |= kLorimerBytes;
  if (use.is(Use::kScannedForZero)) traits |= kLorimerScanned;
  // A pointer to one number is no document.
  if (counts && !shape.constant && !use.is(Use::kCopied) && !use.is(Use::kStored)) return traits;

  const bool read = use.is(Use::kRead) || use.is(Use::kCopied) || use.is(Use::kOpened) || use.examined > 0;
  const bool filled = !shape.constant && use.is(Use::kWritten) && !use.is(Use::kStored) && use.examined == 0;
  if (!use.is(Use::kCreated) && !filled && (shape.constant || read || shape.base == Shape::kByte))
    traits |= kLorimerRead;
  if (!shape.constant && (use.is(Use::kWritten) || shape.base == Shape::kByte)) traits |= kLorimerWritable;
  return traits;
}

/// No buffer unless the callback takes only numbers and pointers, among them a buffer and then its count.
LorimerStream stream_of(const facts::Type& callback, const facts::Types& types) {
  std::vector<Shape> shapes = {types.shape_of(callback.result())};
  const bool plain_result = shapes[0].is_number() || shapes[0].is(Shape::kVoid);
  if (!plain_result || callback.variadic || callback.parameters.size() > kMostCallbackParameters) return {};
  for (const facts::Variable& parameter : callback.parameters) {
    shapes.push_back(types.shape_of(parameter.type));
    if (shapes.back().pointers == 0 && !shapes.back().is_number()) return {};
  }
  const int count = static_cast<int>(callback.parameters.size());
  const auto is_count = [&](int at) { return at <= count && shapes[at].is(Shape::kInteger); };
  const auto is_evident = [&](int at) { return shapes[at].constant || shapes[at].base == Shape::kByte; };
  LorimerStream stream = {};
  for (int at = 1; at <= count; ++at) {
    if (!shapes[at].is_bytes() || !is_count(at + 1) || (stream.buffer > 0 && is_evident(stream.buffer)))
      continue;
    stream = {.buffer = at, .count = at + 1};
  }
  for (int at = 1; at <= count; ++at) {
    const bool better = stream.user == 0 || shapes[at].is(Shape::kVoid, 1);
    if (at != stream.buffer && shapes[at].pointers > 0 && better) stream.user = at;
  }
  // A lone `void *` is the user's pointer, as in a callback that seeks.
  if (stream.buffer == 0 || (stream.user == 0 && !is_evident(stream.buffer))) return {};
  // As fread and fwrite have it.
  if (stream.buffer == 1 && count == 4 && is_count(3)) return {1, 3, 2, stream.user};
  return stream;
}

class Writer {
 public:
  explicit Writer(const facts::Facts& facts) : facts_(facts) {}

  std::vector<Line> lines() && {
    for (size_t index = 0; index < facts_.functions.size(); ++index) {
      const facts::Form form = facts_.functions[index].form;
      if (form == facts::Form::kSymbol || form == facts::Form::kMethod) add_function(index);
    }
    std::vector<Line> lines = {{"void lorimer_end_of_client(void) {}"}};
    for (const auto& [key, list] : lists_)
      lines.push_back({"extern const struct LorimerSlot " + list + "[];"});
    append(lines, functions_);
    append(lines, structures_);
    lines.push_back({"const struct LorimerSlot lorimer_globals[] = {"});
    for (const facts::Variable& global : facts_.globals)
      lines.push_back({fmt::format("LORIMER_SLOT(\"{0}\", {0}, .address = &{0}),", global.name)});
    lines.push_back({"{0}};"});
    return lines;
  }

 private:
  /// `value` is an expression of the type.
  std::string slot(const std::string& name, const std::string& value, const Shape& shape,
                   const Parameter& use, bool with_parts, const std::string& more = "") {
    std::string text =
        fmt::format("LORIMER_SLOT(\"{}\", {}, .traits = {}{}", name, value, traits_of(shape, use), more);
    if (is_buffer(shape)) text += ", .element = sizeof *" + value;
    if (shape.signature != nullptr) {
      const LorimerStream stream = stream_of(*shape.signature, facts_.types);
      text += fmt::format(", .stream = {{{}, {}, {}, {}}}", stream.buffer, stream.count, stream.factor,
                          stream.user);
    } else if (const std::string list = with_parts ? parts(value, shape) : ""; !list.empty()) {
      text += ", .parts = " + list;
    }
    return text + "), ";
  }

  std::string parts(const std::string& value, Shape shape) {
    if (shape.base == Shape::kStructure && shape.pointers <= 1) return fields(shape.name);
    if (shape.pointers == 0) return "";
    --shape.pointers;
    if (shape.pointers == 0 && shape.base != Shape::kInteger && shape.base != Shape::kEnum) return "";
    const bool object = shape.is(Shape::kStructure, 1);
    return "(const struct LorimerSlot[]){" + slot("*", "(*" + value + ")", shape, {}, object) + "{0}}";
  }

  std::string spelling_of(const std::string& structure) const {
    if (!has_text(structure, "(")) return structure;
    const std::string name = facts_.types.display_name(structure);
    const auto alias = facts_.types.typedefs.find(name);
    const bool pointer = alias != facts_.types.typedefs.end() && !alias->second.stars.empty();
    return pointer ? fmt::format("__typeof__(*({})0)", name) : name;
  }

  /// The name of a public structure's list of slots.
  std::string fields(const std::string& structure) {
    const auto known = facts_.types.structures.find(structure);
    if (known == facts_.types.structures.end()) return "";
    const auto [list, is_new] = lists_.emplace(structure, fmt::format("lorimer_fields{}", lists_.size()));
    if (!is_new) return list->second;
    const std::string type = spelling_of(structure);
    structures_.push_back({"const struct LorimerSlot " + list->second + "[] = {"});
    for (const facts::Variable& field : known->second) {
      if (field.bit_field || field.name.empty()) continue;
      const auto use = facts_.field_uses.find(structure + "." + field.name);
      const std::string more = fmt::format(", .offset = __builtin_offsetof({}, {}){}", type, field.name,
                                           method(structure, field.name));
      structures_.push_back(
          {slot(field.name, fmt::format("(({}*)0)->{}", type, field.name), facts_.types.shape_of(field.type),
                use == facts_.field_uses.end() ? Parameter() : use->second, false, more)});
    }
    structures_.push_back({"{0}};"});
    return list->second;
  }

  std::string method(const std::string& structure, const std::string& member) const {
    for (size_t index = 0; index < facts_.functions.size(); ++index) {
      const Function& function = facts_.functions[index];
      if (function.form != facts::Form::kMethod || function.member != member || function.parameters.empty() ||
          facts_.types.shape_of(function.parameters[0].type).name != structure)
        continue;
      return fmt::format(", .wrapper = lorimer_method{0}, .original = &lorimer_original{0}", index);
    }
    return "";
  }

  void add_function(size_t index) {
    const Function& function = facts_.functions[index];
    std::string types;
    std::string slots;
    const auto declare = [&](const std::string& name, const facts::Type& type, const Parameter& use) {
      std::string alias = fmt::format("lorimer_{}_{}", index, name);
      types += fmt::format("typedef LORIMER_TYPE({}) {}; ", type.declare(), alias);
      slots += slot("", fmt::format("(*({}*)0)", alias), facts_.types.shape_of(type), use, true);
      return alias;
    };
    Strings parameters;
    Strings arguments;
    std::string addresses;
    for (const Parameter& parameter : function.parameters) {
      arguments.push_back(fmt::format("lorimer_a{}", arguments.size()));
      parameters.push_back(declare(arguments.back(), parameter.type, parameter) + " " + arguments.back());
      addresses += "&" + arguments.back() + ", ";
    }
    if (function.variadic) {
      parameters.emplace_back("LORIMER_REST(long, double)");
      arguments.emplace_back("LORIMER_REST(, )");
    }
    const bool is_void = facts_.types.shape_of(function.result).is(Shape::kVoid);
    const std::string result = is_void ? "void" : declare("result", function.result, {});
    const bool is_method = function.form == facts::Form::kMethod;
    const std::string name = is_method ? fmt::format("lorimer_method{}", index) : "__wrap_" + function.name;
    const std::string real =
        is_method ? fmt::format("((__typeof__(lorimer_a0->{}))lorimer_original{})", function.member, index)
                  : "__real_" + function.name;
    const std::string declaration = is_method ? fmt::format("static void* lorimer_original{}; static", index)
                                              : fmt::format("extern __typeof__({}) {};", function.name, real);
    functions_.push_back(
        {fmt::format(
             "{0}static const struct LorimerSlot lorimer_slots{1}[] = {{{2}{3}{{0}}}}; {4} {5} {6}({7}) {{ "
             "LORIMER_{8}({1}, lorimer_slots{1}, {9}, {10}({11}), {12}0) }}",
             types, index, slots, is_void ? "{\"\"}, " : "", declaration, result, name,
             join(parameters, ", "), is_void ? "DO" : "RETURN", function.parameters.size(), real,
             join(arguments, ", "), addresses),
         is_method ? "" : function.name});
  }

  const facts::Facts& facts_;
  std::map<std::string, std::string> lists_;
  std::vector<Line> functions_;
  std::vector<Line> structures_;
};

}  // namespace

Wrappers compile_wrappers(const project::Layout& layout, const project::Project& project,
                          const facts::Facts& facts, const Path& folder) {
  std::vector<Line> lines = {{"#include <stddef.h>"}, {"#include <stdint.h>"}, {"#include <stdio.h>"}};
  for (const std::string& header : project.headers) lines.push_back({"#include <" + header + ">"});
  append(lines, Writer(facts).lines());

  Command command = {.arguments = {"clang"}};
  append(command.arguments, project::client_flags(project, layout.tree(project::Variant::kAddress)));
  append(command.arguments, project::base_flags());
  append(command.arguments,
         split("-O0 -g0 -w -ferror-limit=0 -fno-caret-diagnostics -c -o wrappers.o -include"));
  append(command.arguments, {resource("build/lib/lorimer-slots.h"), std::string(kFile)});
  for (int attempt = 1;; ++attempt) {
    Wrappers wrappers = {folder / "wrappers.o"};
    std::string source;
    for (const Line& line : lines) {
      source += line.text + "\n";
      if (!line.symbol.empty()) wrappers.symbols.push_back(line.symbol);
    }
    write_file(folder / kFile, source);
    const Outcome outcome = run(sandboxed(command, {folder}));
    if (outcome.ok()) return wrappers;
    if (attempt == kCompilationsOfWrappers)
      throw Error("the wrappers do not compile: {}", last_lines(outcome.err, 3));
    for (const std::string& message : lines_of(outcome.err)) {
      if (!message.starts_with(kFile) || !has_text(message, "error: ")) continue;
      const size_t number = std::atoi(message.c_str() + kFile.size() + 1);
      if (number > 0 && number <= lines.size()) lines[number - 1] = {};
    }
  }
}

}  // namespace lorimer::traces

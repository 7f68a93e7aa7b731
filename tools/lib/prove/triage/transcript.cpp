#include "prove/triage/transcript.h"

#include <regex>

#include "prove/trial/inputs.h"

namespace lorimer::triage {
namespace {

using facts::Parameter;

constexpr size_t kMostCalls = 60;

/// A block that the harness allocated.
struct Room {
  uint64_t size = 0;
  /// Of the document, from its start.
  uint64_t copied = 0;
  /// If it holds a path, the size of that file.
  std::optional<uint64_t> file;
};

/// The strings in the statement that starts at this line.
Strings literals_at(const Strings& source, size_t line) {
  static const std::regex literal(R"("(?:[^"\\]|\\.)*")");
  Strings found;
  for (; line - 1 < source.size(); ++line) {
    const std::string& text = source[line - 1];
    found.insert(found.end(), std::sregex_token_iterator(text.begin(), text.end(), literal), {});
    if (text.ends_with(';') || text.ends_with('{')) break;
  }
  return found;
}

class Scribe {
 public:
  Scribe(const facts::Facts& facts, std::string document) : facts_(facts) {
    result_.document = std::move(document);
  }

  void note_own_call(const std::string& function, const ProbeCall& call) {
    const auto value = [&](int index) { return call.arguments[index].value; };
    if (function == "malloc") {
      rooms_[call.result] = {value(0)};
      names_.erase(call.result);
    } else if (function == "memcpy" && rooms_.contains(value(0))) {
      rooms_[value(0)].copied = std::min(value(2), result_.document.size());
    } else if (function == "snprintf" && rooms_.contains(value(0))) {
      rooms_[value(0)].file = last_written_;
    } else if (function == "pwrite") {
      last_written_ = value(2);
    } else if (function == "fdopen") {
      streams_.insert(call.result);
    } else if (function == "free" && names_.contains(value(0)) && !rooms_.contains(value(0))) {
      result_.lines.push_back({fmt::format("free({});", names_[value(0)])});
    }
  }

  bool write_call(const facts::Function& function, const ProbeCall& call, Strings literals) {
    if (function.variadic || function.parameters.size() > kProbeArguments ||
        function.form != facts::Form::kSymbol)
      return false;
    const size_t locals = locals_.size();
    const size_t all_literals = literals.size();
    Strings arguments;
    for (const Parameter& parameter : function.parameters) {
      arguments.push_back(spelt(parameter, call.arguments[arguments.size()]));
      if (!arguments.back().empty()) continue;
      if (literals.empty() || !facts_.types.shape_of(parameter.type).is_bytes()) return false;
      arguments.back() = literals.front();
      literals.erase(literals.begin());
    }
    // With some left over, the trailer chose among them.
    if (!literals.empty() && literals.size() < all_literals) return false;
    std::string text = fmt::format("{}({});", function.name, join(arguments, ", "));
    const facts::Shape result = facts_.types.shape_of(function.result);
    if (call.result != 0 && (result.pointers > 0 || result.is_object())) {
      rooms_.erase(call.result);
      names_[call.result] = latest_[function.result.declare()] = fresh("result");
      text = function.result.declare(names_[call.result]) + " = " + text;
    }
    result_.lines.push_back({text, locals_.size() == locals && !names_.contains(call.result)});
    return true;
  }

  /// A result that nothing uses needs no name.
  Transcript finish() {
    std::set<std::string> used;
    for (size_t index = result_.lines.size(); index-- > 0;) {
      Transcript::Line& line = result_.lines[index];
      const size_t equals = line.text.find(" = ");
      const std::string name =
          equals == std::string::npos ? "" : facts::identifiers_in(line.text.substr(0, equals)).back();
      if (name.starts_with("result") && !used.contains(name)) line = {line.text.substr(equals + 3), true};
      for (const std::string& word : facts::identifiers_in(line.text)) used.insert(word);
    }
    return result_;
  }

 private:
  std::string fresh(const std::string& stem) {
    const std::string usable = stem.empty() || stem == "bytes" || stem == "document" ? "argument" : stem;
    std::string name = usable;
    for (int count = 2; taken_.contains(name); ++count) name = usable + std::to_string(count);
    return *taken_.insert(name).first;
  }

  std::string number(const Parameter& parameter, const facts::Shape& shape,
                     const ProbeArgument& argument) const {
    const long value = argument.kind == kProbeInt32 ? static_cast<int32_t>(argument.value)
                                                    : static_cast<long>(argument.value);
    Strings names = parameter.equal_to;
    if (facts_.types.enums.contains(shape.name)) append(names, facts_.types.enums.at(shape.name));
    for (const std::string& name : names) {
      if (facts_.constants.contains(name) && facts_.value_of(name) == value) return name;
    }
    return std::to_string(value);
  }

  std::string local(const Parameter& parameter, const ProbeArgument& argument) {
    std::string& name = locals_[argument.value];
    if (name.empty()) {
      name = fresh(parameter.name);
      facts::Type type = facts_.types.pointee(parameter.type);
      type.constant &= !type.stars.empty();
      // The harness may pass the address of what an earlier call gave it, as to a releaser.
      if (parameter.pointee_uses.contains(facts::Use::kFreed) && latest_.contains(type.declare())) {
        name = latest_[type.declare()];
      } else {
        result_.lines.push_back({type.declare(name) + " = {0};"});
      }
    }
    if (argument.filled != 0 && facts_.types.shape_of(parameter.type).pointers > 1)
      names_[argument.filled] = name;
    return "&" + name;
  }

  std::string path(uint64_t size) {
    if (size != result_.document.size()) return size == 0 ? R"("output")" : "";
    if (taken_.insert("document").second) {
      for (const char* text : {R"(FILE *document = fopen("document", "wb");)",
                               "fwrite(bytes, 1, sizeof bytes - 1, document);", "fclose(document);"})
        result_.lines.push_back({text});
    }
    return R"("document")";
  }

  std::string pointer(const Parameter& parameter, uint64_t address) {
    if (names_.contains(address)) return names_[address];
    if (!streams_.contains(address) && !rooms_.contains(address)) return "";
    if (rooms_.contains(address) && rooms_[address].file) return path(*rooms_[address].file);
    std::string name = names_[address] = fresh(parameter.name);
    if (streams_.contains(address)) {
      result_.lines.push_back(
          {fmt::format(R"(FILE *{} = fmemopen((void *)bytes, sizeof bytes - 1, "rb");)", name)});
      return name;
    }
    const Room& room = rooms_[address];
    const std::string block = fmt::format("calloc({}, 1)", room.size);
    const std::string filled =
        room.copied == 0 ? block : fmt::format("memcpy({}, bytes, {})", block, room.copied);
    result_.lines.push_back({.text = fmt::format("void *{} = {};", name, filled), .block = name});
    return name;
  }

  /// Empty if it cannot be told.
  std::string spelt(const Parameter& parameter, const ProbeArgument& argument) {
    const facts::Shape shape = facts_.types.shape_of(parameter.type);
    if (argument.kind == kProbeInt32 || argument.kind == kProbeInt64)
      return shape.is_number() ? number(parameter, shape, argument) : "";
    if (argument.kind == kProbeNone) return "";
    if (argument.value == 0) return "NULL";
    return argument.kind == kProbeLocal ? local(parameter, argument) : pointer(parameter, argument.value);
  }

  const facts::Facts& facts_;
  Transcript result_;
  /// Each by its address.
  std::map<uint64_t, Room> rooms_;
  std::set<uint64_t> streams_;
  std::map<uint64_t, std::string> names_;
  std::map<uint64_t, std::string> locals_;
  /// The last result of each type.
  std::map<std::string, std::string> latest_;
  std::set<std::string> taken_;
  uint64_t last_written_ = 0;
};

}  // namespace

Transcript Transcript::without(size_t index) const {
  Transcript fewer = *this;
  fewer.lines.erase(fewer.lines.begin() + index);
  Strings words;
  for (const Line& line : fewer.lines) {
    if (line.block.empty()) append(words, facts::identifiers_in(line.text));
  }
  std::erase_if(fewer.lines,
                [&](const Line& line) { return !line.block.empty() && !contains(words, line.block); });
  return fewer;
}

void Transcript::free_blocks() {
  for (const Line& line : std::vector(lines)) {
    if (!line.block.empty()) lines.push_back({fmt::format("free({});", line.block)});
  }
}

std::optional<Transcript> transcript_of(const trial::Target& target, const facts::Facts& facts,
                                        const trial::Fault& fault) {
  if (fault.calls.size() < fault.call_count) return std::nullopt;
  Scribe scribe(facts, trial::InputFormat(target.description()).document(fault.input));
  const Strings source = lines_of(read_file(target.source()));
  size_t calls = 0;
  for (const ProbeCall& call : fault.calls) {
    const trial::Site& site = target.sites()[call.site];
    if (!site.project) {
      scribe.note_own_call(site.function, call);
      continue;
    }
    const facts::Function* function = facts.find(site.function);
    if (++calls > kMostCalls || function == nullptr ||
        !scribe.write_call(*function, call, literals_at(source, site.line)))
      return std::nullopt;
  }
  return scribe.finish();
}

}  // namespace lorimer::triage

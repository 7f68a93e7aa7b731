#include "prove/retell/transcript.h"

#include "learn/facts/facts.h"

namespace lorimer::retell {
namespace {

using Line = Transcript::Line;

constexpr size_t kBytesOnALine = 24;
constexpr size_t kLettersOnALine = 80;

/// These give their first argument back, or only read it.
bool passes_on(const std::string& helper) {
  static const Strings helpers = split("fuzz_heed fuzz_look fuzz_look_at fuzz_look_at_text fuzz_take");
  return contains(helpers, helper);
}

bool has_call(Run run) {
  for (size_t place = 0; place < run.size(); ++place) {
    if (call_bracket(run, place) != kNowhere || run[place] == "delete") return true;
  }
  return place_of(run, "< >") < run.size();
}

/// Of the call that starts the run. Empty if it has none.
std::string template_argument(Run call) {
  return call[1] == "<" ? text_of(call.subspan(2, call_bracket(call, 0) - 3)) : "";
}

class Scribe {
 public:
  Scribe(const Outline& outline, const Input& input, bool in_cxx) : outline_(outline), in_cxx_(in_cxx) {
    result_.arrays = {{"bytes", input.document}, {"input_bytes", input.whole}};
    taken_ = {"bytes", "input_bytes"};
    const Definition& entry = *outline.find(kEntryPoint);
    frames_.push_back({&entry});
    const std::string data = bind(entry.parameters().at(0).back().text);
    const size_t size = input.whole.size();
    add_block("uint8_t *", data, fmt::format("memcpy(malloc({0}), input_bytes, {0})", size));
    const std::string count = bind(entry.parameters().at(1).back().text);
    add({fmt::format("size_t {} = {};", count, size), count, true});
  }

  void note(const Event& event) {
    const Step& step = *event.step;
    if (step.kind == Step::kLeave && frames_.size() > 1) frames_.pop_back();
    // A jump or an exception leaves routines without a word.
    while (frames_.size() > 1 && frames_.back().routine != step.routine) frames_.pop_back();
    frames_.back().stretches.resize(step.depth);
    event_ = &event;
    if (step.kind == Step::kOpen) frames_.back().stretches.push_back(++stretches_);
    if (step.kind == Step::kCatch && result_.lines.size() > 1) result_.lines.pop_back();
    if (step.kind == Step::kEnter) enter(step.tokens);
    if (step.kind == Step::kStatement) write(step.tokens);
  }

  Transcript finish() { return std::move(result_); }

 private:
  struct Frame {
    const Definition* routine;
    /// How the routine's variables are spelt.
    std::map<std::string, std::string> names;
    std::vector<int> stretches;
  };

  /// Some of the input, as the reproducer has it.
  struct Piece {
    std::string data;
    size_t size = 0;
  };

  std::string fresh(const std::string& stem) {
    std::string name = stem;
    for (int count = 2; taken_.contains(name) || outline_.find(name) != nullptr; ++count)
      name = stem + std::to_string(count);
    return *taken_.insert(name).first;
  }

  std::string bind(const std::string& variable) { return frames_.back().names[variable] = fresh(variable); }

  void add(Line line) {
    for (const Frame& frame : frames_) append(line.stretches, frame.stretches);
    result_.lines.push_back(std::move(line));
  }

  std::string add_block(const std::string& type, const std::string& name, const std::string& value) {
    add({.text = fmt::format("{}{} = {}{};", type, name, in_cxx_ ? "(" + type + ")" : "", value),
         .subject = name,
         .declares = true,
         .is_block = true});
    return name;
  }

  std::string add_object(std::string_view type, const std::string& stem, const std::string& arguments) {
    std::string name = fresh(stem);
    add({fmt::format("{} {}{};", type, name, arguments), name, true});
    return name;
  }

  std::string add_file(const Piece& piece) {
    const std::string name = fresh("document");
    add({fmt::format(R"(FILE *{0} = fopen("{0}", "wb");)", name), name, true, true});
    add({.text = fmt::format("fwrite({}, 1, {}, {});", piece.data, piece.size, name), .acts = true});
    add({.text = fmt::format("fclose({});", name), .acts = true});
    return "\"" + name + "\"";
  }

  size_t place_in_step(Run run) const { return run.data() - event_->step->tokens.data(); }

  /// Nothing for an answer of the library's, which stays a variable.
  std::optional<Piece> piece_at(Run run) const {
    const auto told = event_->bytes.find(place_in_step(run));
    if (told == event_->bytes.end() || frames_.back().names.contains(run[0].text)) return std::nullopt;
    const size_t offset = result_.arrays.at("bytes").find(told->second);
    return Piece{offset == kNowhere ? literal_of(told->second)
                 : offset == 0      ? "bytes"
                                    : fmt::format("bytes + {}", offset),
                 told->second.size()};
  }

  long long number_at(Run run) const { return std::stoll(event_->numbers.at(place_in_step(run))); }

  std::string picked(Run call, const std::vector<Run>& operands) {
    const long long result = number_at(call);
    Strings chosen;
    for (const Run operand : operands) {
      const long long value = number_at(operand);
      const bool is_among = value != 0 && (value & result) == value;
      if (picks_any(call[0].text) ? is_among : value == result && chosen.empty())
        chosen.push_back(spelt(operand, true));
    }
    const std::string text = chosen.empty() ? "0" : join(chosen, " | ");
    const std::string type = template_argument(call);
    const bool is_typed =
        type.empty() || has_text(type, "*") || (chosen.size() == 1 && text.starts_with(type + "::"));
    return is_typed ? text : fmt::format("static_cast<{}>({})", type, text);
  }

  /// What a maintainer would write for the helper. Empty if it must stay.
  std::string plain_call(Run call, const std::vector<Run>& arguments) {
    const std::string& helper = call[0].text;
    const auto block = [&](const std::string& stem, const std::string& value) {
      return add_block(in_cxx_ ? "char *" : "void *", fresh(stem), value);
    };
    if (passes_on(helper)) return spelt(arguments.at(0));
    if (picks_one(helper) || picks_any(helper)) return picked(call, arguments);
    if (helper == "fuzz_sink") return "stdout";
    if (helper == "fuzz_new_path") return "\"output\"";
    if (helper == "fuzz_output") return add_object("std::ostringstream", "output", "");
    if (helper == "fuzz_room" || helper == "fuzz_allocate")
      return block("room", fmt::format("malloc({})", spelt(arguments.at(0))));
    if (helper == "fuzz_zeroed") return block("zeros", fmt::format("calloc(1, {})", spelt(arguments.at(0))));
    const std::optional<Piece> piece = arguments.empty() ? std::nullopt : piece_at(arguments[0]);
    if (!piece) return "";
    const auto& [data, size] = *piece;
    const std::string type = template_argument(call);
    const std::string copy = fmt::format("memcpy(malloc({1}), {0}, {1})", data, size);
    if (helper == "fuzz_copy") return block("copy", copy);
    if (helper == "fuzz_view" && has_text(type, "string_view"))
      return fmt::format("{}({}, {})", type, block("copy", copy), size);
    if (helper == "fuzz_vector")
      return add_object(type, "items", fmt::format("({0}, {0} + {1})", data, size));
    if (helper == "fuzz_text")
      return block("text", fmt::format("memcpy(calloc(1, {}), {}, {})", size + 1, data, size));
    if (helper == "fuzz_items") {
      const size_t whole = size - size % std::stoul(spelt(arguments.at(1)));
      return block("items", fmt::format("memcpy(calloc(1, {0} + {1}), {2}, {0})", whole,
                                        spelt(arguments.at(2)), data));
    }
    if (helper == "fuzz_string")
      return add_object("std::string", "text", fmt::format("({}, {})", data, size));
    if (helper == "fuzz_stream")
      return add_object(type.empty() ? "std::istringstream" : type, "stream",
                        fmt::format("(std::string({}, {}))", data, size));
    if (helper == "fuzz_path") return add_file(*piece);
    if (helper == "fuzz_file") return fmt::format(R"(fopen({}, "rb"))", add_file(*piece));
    return helper == "fuzz_descriptor" ? fmt::format("open({}, O_RDWR)", add_file(*piece)) : "";
  }

  /// The value that starts the run, and how many tokens it takes.
  std::pair<std::string, size_t> first_value(Run run, bool is_operand) {
    const size_t open = call_bracket(run, 0);
    const size_t length = open == kNowhere ? 1 : closing(run, open) + 1;
    const std::string& name = run[0].text;
    if (const std::optional<Piece> piece = piece_at(run)) {
      const std::string member = run.size() > length + 1 && run[length] == "." ? run[length + 1].text : "";
      if (member == "size") return {std::to_string(piece->size), length + 2};
      const std::string data = fmt::format("(const uint8_t *)({})", piece->data);
      if (member == "data") return {data, length + 2};
      return {fmt::format("(FuzzBytes){{{}, {}}}", data, piece->size), length};
    }
    if (open != kNowhere && outline_.find(name) != nullptr) {
      const std::string plain = plain_call(run, pieces_of(run.subspan(open + 1, length - open - 2), ","));
      if (!plain.empty()) return {plain, length};
    }
    // The operands of a pick are all told, though most are best left as they are written.
    const auto told = event_->numbers.find(place_in_step(run));
    if (told != event_->numbers.end() && (!is_operand || (open != kNowhere && name.starts_with("fuzz_"))))
      return {in_cxx_ && name == "fuzz_flag" ? (told->second == "0" ? "false" : "true") : told->second,
              length};
    const auto bound = frames_.back().names.find(name);
    return {bound == frames_.back().names.end() ? name : bound->second, 1};
  }

  std::string spelt(Run run, bool is_operand = false) {
    if (const size_t mark = place_of(run, "?"); mark < run.size()) {
      const size_t start = run[0] == "=" ? 1 : 0;
      const std::vector<Run> ways = pieces_of(run.subspan(mark + 1), ":");
      if (run[start] == "fuzz_flag" && mark == start + 3)
        return (start == 1 ? "= " : "") + spelt(ways.at(number_at(run.subspan(start)) != 0 ? 0 : 1));
    }
    std::string text;
    for (size_t place = 0; place < run.size();) {
      const auto [value, length] = is_free_name(run, place)
                                       ? first_value(run.subspan(place), is_operand && place == 0)
                                       : std::pair(run[place].text, size_t{1});
      text += (run[place].spaced && place > 0 ? " " : "") + value;
      place += length;
    }
    return text;
  }

  void enter(Run call) {
    Frame callee = {outline_.find(call[0].text)};
    const std::vector<Run> parameters = callee.routine->parameters();
    const std::vector<Run> arguments = pieces_of(call.subspan(2, call.size() - 3), ",");
    for (size_t index = 0; index < arguments.size(); ++index) {
      const Run parameter = parameters.at(index);
      const std::string& name = parameter.back().text;
      if (piece_at(arguments[index]) && parameter[0] == "FuzzBytes") continue;
      // A temporary must outlast the statement.
      const bool is_temporary = arguments[index][0] == "fuzz_lvalue";
      const std::string value = spelt(arguments[index].subspan(is_temporary ? 1 : 0));
      const Tokens tokens = tokens_of(value);
      callee.names[name] = tokens.size() == 1 ? value : fresh(name);
      if (tokens.size() == 1) continue;
      const std::string type = is_temporary ? "auto &&" : text_of(parameter.first(parameter.size() - 1));
      add({fmt::format("{}{}{} = {};", type, parameter.back().spaced ? " " : "", callee.names[name], value),
           callee.names[name], true, has_call(tokens)});
    }
    frames_.push_back(std::move(callee));
  }

  bool is_upkeep(Run run) const {
    const Definition* own = outline_.find(run[0].text);
    if (own != nullptr && !own->is_function()) return place_of(run, "= .") == 1;
    for (size_t place = 1; place < run.size(); ++place) {
      if (frames_.back().names.contains(run[place].text) || call_bracket(run, place) != kNowhere)
        return false;
    }
    return own != nullptr || run[0] == "memset";
  }

  void write(Run run) {
    const bool upkeep = is_upkeep(run);
    const size_t name = declared_name(run);
    const size_t first = result_.lines.size();
    const std::string rest = spelt(run.subspan(name + 1));
    if (name == kNowhere) {
      const Tokens tokens = tokens_of(rest);
      const Strings words = facts::identifiers_in(rest);
      const bool acts = !upkeep && has_call(tokens);
      if (words.empty() || (!acts && !upkeep && place_of(tokens, "= += -= |= ++ --") == tokens.size()))
        return;
      add({words[0] == "setjmp" ? fmt::format("if ({}) return 0;", rest) : rest + ";", words[0], false, acts,
           upkeep});
      return;
    }
    const std::string type = text_of(run.first(name)) + (run[name].spaced ? " " : "");
    const std::string subject = bind(run[name].text);
    const bool names_block = result_.lines.size() > first && result_.lines.back().is_block &&
                             rest == "= " + result_.lines.back().subject;
    if (names_block && !in_cxx_) {
      Line& block = result_.lines.back();
      block.text = type + subject + block.text.substr(block.text.find(" = "));
      block.subject = subject;
      return;
    }
    const bool constructs = rest.starts_with('(') || rest.starts_with('{');
    add({type + subject + (rest.starts_with('=') ? " " : "") + rest + ";", subject, true,
         constructs || has_call(tokens_of(rest))});
  }

  const Outline& outline_;
  const bool in_cxx_;
  Transcript result_;
  std::vector<Frame> frames_;
  std::set<std::string> taken_;
  int stretches_ = 0;
  const Event* event_ = nullptr;
};

}  // namespace

Transcript transcript_of(const Outline& outline, const std::vector<Event>& events, const Input& input,
                         bool in_cxx) {
  Scribe scribe(outline, input, in_cxx);
  for (const Event& event : events) scribe.note(event);
  return scribe.finish();
}

std::string literal_of(std::string_view bytes) {
  std::string text = "\"";
  const bool as_text =
      3 * std::ranges::count_if(bytes, [](uint8_t byte) { return std::isprint(byte) != 0; }) >
      2 * std::ssize(bytes);
  for (size_t i = 0; i < bytes.size(); ++i) {
    const auto byte = static_cast<uint8_t>(bytes[i]);
    if (i > 0 && i % (as_text ? kLettersOnALine : kBytesOnALine) == 0) text += "\"\n      \"";
    // Unlike a hexadecimal escape, an octal one does not take up the letters after it.
    text += !as_text                                     ? fmt::format("\\x{:02x}", byte)
            : byte == '"' || byte == '\\' || byte == '?' ? fmt::format("\\{}", bytes[i])
            : std::isprint(byte) != 0                    ? std::string(1, bytes[i])
                                                         : fmt::format("\\{:03o}", byte);
  }
  return text + "\"";
}

std::string main_for(std::string_view input, const std::string& entry_point, int runs) {
  std::string calls;
  for (int run = 0; run < runs; ++run) calls += fmt::format("  {}(data, sizeof bytes - 1);\n", entry_point);
  return fmt::format(
      "\nint main(void) {{\n  static const char bytes[] =\n      {};\n"
      "  uint8_t *data = (uint8_t *)malloc(sizeof bytes - 1);\n  memcpy(data, bytes, sizeof bytes - 1);\n"
      "{}  free(data);\n  return 0;\n}}\n",
      literal_of(input), calls);
}

}  // namespace lorimer::retell

#include "prove/retell/narrator.h"

#include <fmt/format.h>

#include <utility>

#include "base/files.h"
#include "base/hex.h"
#include "learn/program/check.h"

namespace lorimer::retell {
namespace {

bool gives_number(const std::string& helper) {
  static const Strings helpers = split(
      "fuzz_choose fuzz_flag fuzz_number fuzz_steps fuzz_rounds fuzz_chunk_size fuzz_piece_size "
      "fuzz_capacity fuzz_any_integer");
  return contains(helpers, helper);
}

bool gives_bytes(const std::string& helper) {
  static const Strings helpers = split("fuzz_front fuzz_after fuzz_split fuzz_bytes fuzz_up_to_zero");
  return contains(helpers, helper);
}

/// Without the comparison, and the negation, that make a condition of it.
Run tested_in(Run term) {
  for (;;) {
    term = term.first(place_of(term, "== != < > <= >="));
    if (term.size() > 1 && term[0] == "!") {
      term = term.subspan(1);
    } else if (term.size() > 2 && term[0] == "(" && closing(term, 0) == term.size() - 1) {
      term = term.subspan(1, term.size() - 2);
    } else {
      // A cast.
      const bool is_cast = term.size() > 3 && term[0] == "(" && term[closing(term, 0) + 1].is_name();
      return is_cast ? term.subspan(closing(term, 0) + 1) : term;
    }
  }
}

/// Its last operand is implied.
Tokens with_plain_picks(Run run) {
  for (size_t place = 0; place + 1 < run.size(); ++place) {
    if (run[place] != "fuzz_second_or") continue;
    const size_t end = closing(run, place + 1);
    return with_plain_picks(tokens_of(
        fmt::format("{} fuzz_one_of<const char *>{}, fuzz_text(fuzz_second){}", text_of(run.first(place)),
                    text_of(run.subspan(place + 1, end - place - 1)), text_of(run.subspan(end)))));
  }
  return {run.begin(), run.end()};
}

/// A list of values may stand in a function of its own.
Tokens with_lists_in_place(Run run, const Outline& outline) {
  Tokens all;
  for (size_t place = 0; place < run.size(); ++place) {
    const bool may_be_list = run[place].text.starts_with("any_") && call_bracket(run, place) == place + 1;
    const Definition* list = may_be_list ? outline.find(run[place].text) : nullptr;
    const Statements body = list != nullptr && list->is_function() ? list->body() : Statements();
    if (body.size() != 1 || !body[0].keyword.empty() || body[0].tokens[0] != "return") {
      all.push_back(run[place]);
      continue;
    }
    const size_t first = all.size();
    all.insert(all.end(), body[0].tokens.begin() + 1, body[0].tokens.end());
    all[first].spaced = run[place].spaced;
    place = closing(run, place + 1);
  }
  return all;
}

}  // namespace

bool picks_one(const std::string& helper) {
  return helper == "FUZZ_ONE_OF" || helper == "FUZZ_TEXT_OF" || helper == "fuzz_one_of";
}

bool picks_any(const std::string& helper) {
  return helper == "FUZZ_ANY_OF" || helper == "fuzz_any_of";
}

/// Writes the copy of one function.
class Narrator::Routine {
 public:
  Routine(const Outline& outline, const Definition& definition, std::vector<Step>& steps)
      : outline_(outline), definition_(definition), steps_(steps) {
    for (const Run parameter : definition.parameters()) {
      if (parameter[0] == "FuzzBytes") bytes_.push_back(parameter.back().text);
    }
  }

  std::string copy() {
    const Statements body = definition_.body();
    std::string text = text_of(definition_.head()) + " {\n";
    // The check for a wrong answer and the main path each stand by themselves.
    const bool checks = body.size() > 1 && contains(body.back().tokens, program::kCheck);
    if (checks) {
      text += stretch([&] { return block({body.begin(), body.end() - 1}); });
      return text + stretch([&] { return block({body.back()}); }) + "}\n";
    }
    return text + block(body) + "}\n";
  }

  /// The functions whose calls it tells of.
  Strings entered;

 private:
  std::string tell(Step::Kind kind, Run tokens = {}) {
    steps_.push_back({kind, &definition_, depth_, with_plain_picks(with_lists_in_place(tokens, outline_))});
    return fmt::format("narrate({})", steps_.size() - 1);
  }

  template <class Inside>
  std::string stretch(const Inside& inside) {
    const std::string opening = tell(Step::kOpen) + ";\n";
    ++depth_;
    const std::string text = inside();
    --depth_;
    return opening + text;
  }

  /// The tokens of the last step from `from` to `to`, with each value that the input decides told.
  std::string valued(size_t from, size_t to) const {
    const Run run = steps_.back().tokens;
    std::string text;
    for (size_t place = from; place < to; ++place) {
      const std::string name = is_free_name(run, place) ? run[place].text : "";
      const size_t open = name.empty() ? kNowhere : call_bracket(run, place);
      const size_t end = open == kNowhere ? place : closing(run, open);
      const std::string whole = text_of(run.subspan(place, end + 1 - place));
      const auto told = [&](std::string_view sort, const std::string& value) {
        return fmt::format("NARRATE_{}({}, {})", sort, std::exchange(place, end), value);
      };
      if (run[place].spaced) text += " ";
      if (open != kNowhere && (picks_one(name) || picks_any(name))) {
        Strings operands;
        for (const Run operand : pieces_of(run.subspan(open + 1, end - open - 1), ",")) {
          const size_t first = operand.data() - run.data();
          operands.push_back(
              fmt::format("NARRATE_NUMBER({}, {})", first, valued(first, first + operand.size())));
        }
        text += told("NUMBER", text_of(run.subspan(place, open + 1 - place)) + join(operands, ", ") + ")");
      } else if (gives_number(name) || contains(counters_, name)) {
        text += told("NUMBER", whole);
      } else if (gives_bytes(name) || contains(bytes_, name)) {
        text += told("BYTES", whole);
      } else {
        text += name == "fuzz_real" || name == "fuzz_any_real" ? told("REAL", whole) : run[place].text;
      }
    }
    return text;
  }

  /// What is assigned to stays as it is.
  std::string last_step() const {
    const Run run = steps_.back().tokens;
    const size_t equals = place_of(run, "=");
    const size_t kept = equals == 1 || (equals == 2 && run[0] == "FuzzBytes") ? equals : 0;
    return text_of(run.first(kept)) + " " + valued(kept, run.size());
  }

  /// Helpers stand before the project's headers.
  bool is_helper(const std::string& name) const {
    const Definition* own = outline_.find(name);
    const std::vector<Definition>& all = outline_.definitions();
    return own != nullptr && std::any_of(own, all.data() + all.size(), [](const Definition& later) {
             return later.text.starts_with("#include \"");
           });
  }

  bool calls_outside(Run run) const {
    for (size_t place = 0; place < run.size(); ++place) {
      if (call_bracket(run, place) != kNowhere && !is_helper(run[place].text)) return true;
    }
    return false;
  }

  /// It only works out a value that is told where it is used.
  bool is_silent(Run run) {
    static const Strings jumps = split("break continue goto");
    if (run.size() > 1 && run[0] == "FuzzBytes") {
      bytes_.push_back(run[1].text);
      return !contains(run, "fuzz_answer");
    }
    const bool is_local = outline_.find(run[0].text) == nullptr;
    const Token& changed = run[run[0] == "++" ? 1 : 0];
    return contains(jumps, run[0].text) || (is_local && contains(bytes_, run[0].text)) ||
           contains(counters_, changed.text);
  }

  std::string expression(Run run) {
    if (run.empty() || is_silent(run)) return text_of(run);
    const std::string telling = tell(Step::kStatement, run);
    return fmt::format("({}, {})", telling, last_step());
  }

  std::string simple(Run run) {
    if (run[0] == "return") return fmt::format("return {};\n", condition(run.subspan(1)));
    if (is_silent(run)) return text_of(run) + ";\n";
    const Definition* callee = outline_.find(run[0].text);
    const bool enters = callee != nullptr && callee->is_function() && callee->tokens[1] == "void" &&
                        call_bracket(run, 0) == 1 && !is_helper(run[0].text);
    std::string text = tell(enters ? Step::kEnter : Step::kStatement, run) + "; ";
    text += last_step() + ";\n";
    if (!enters) return text;
    entered.push_back(run[0].text);
    return text + tell(Step::kLeave) + ";\n";
  }

  std::string condition(Run run) {
    if (run.empty()) return "";
    const size_t end = place_of(run, "&& ||");
    const Run term = run.first(end);
    const Run tested = tested_in(term);
    std::string text = text_of(term);
    if (place_of(tested, "&& ||") < tested.size() || calls_outside(tested)) {
      const size_t start = tested.data() - term.data();
      text = text_of(term.first(start)) + " " +
             (place_of(tested, "&& ||") < tested.size() ? condition(tested) : expression(tested)) + " " +
             text_of(term.subspan(start + tested.size()));
    }
    return end == run.size() ? text : text + " " + run[end].text + " " + condition(run.subspan(end + 1));
  }

  std::string loop(const Statement& statement) {
    static const Strings numbers = split("size_t unsigned int long");
    const std::vector<Run> parts = pieces_of(statement.tokens, ";");
    const size_t outer = counters_.size();
    std::string text = "{\n";
    const auto has_value = [](Run declarator) { return place_of(declarator, "=") < declarator.size(); };
    if (!parts.at(0).empty() && contains(numbers, parts[0][0].text) &&
        std::ranges::all_of(pieces_of(parts[0], ","), has_value)) {
      Strings declarators;
      for (const Run declarator : pieces_of(parts[0], ",")) {
        const size_t equals = place_of(declarator, "=");
        declarators.push_back(text_of(declarator.first(equals)) + " = " +
                              condition(declarator.subspan(equals + 1)));
        counters_.push_back(declarator[equals - 1].text);
      }
      text += join(declarators, ", ") + ";\n";
    } else if (!parts[0].empty()) {
      text += simple(parts[0]);
    }
    text += "for (; " + condition(parts.at(1)) + "; ";
    text += expression(parts.at(2)) + ") {\n";
    text += stretch([&] { return block(statement.body); }) + "}\n}\n";
    counters_.resize(outer);
    return text;
  }

  std::string branching(const Statement& statement) {
    const bool declares = declared_name(statement.tokens) != kNowhere &&
                          place_of(statement.tokens, "=") < statement.tokens.size();
    std::string text = declares ? tell(Step::kStatement, statement.tokens) + ";\n" : "";
    text +=
        fmt::format("{} ({}) {{\n", statement.keyword, declares ? last_step() : condition(statement.tokens));
    const auto inside = [&] { return block(statement.body); };
    const bool may_be_left = statement.keyword == "while" || statement.tokens[0] == "fuzz_flag";
    return text + (may_be_left ? stretch(inside) : inside()) + "}\n";
  }

  std::string compound(const Statement& statement) {
    const std::string& keyword = statement.keyword;
    if (keyword == "case") return text_of(statement.tokens) + ":;\n";
    if (keyword == "for") return loop(statement);
    if (keyword == "switch" && statement.tokens[0] == "fuzz_choose")
      return stretch([&] { return branching(statement); });
    if (keyword == "if" || keyword == "while" || keyword == "switch") return branching(statement);
    std::string text = (keyword == "{" ? "" : keyword) + " {\n";
    if (keyword == "catch")
      text = fmt::format("catch ({}) {{ {};\n", text_of(statement.tokens), tell(Step::kCatch));
    return text + block(statement.body) + "}\n";
  }

  std::string block(const Statements& statements) {
    std::string text;
    for (const Statement& statement : statements) {
      const Run run = statement.tokens;
      // Each of these only looks.
      const bool looks = definition_.names[0].starts_with("inspect_") ||
                         (!run.empty() && run[0].text.starts_with("inspect_"));
      if (!statement.keyword.empty()) {
        text += compound(statement);
      } else {
        text += looks && declared_name(run) == kNowhere ? stretch([&] { return simple(run); }) : simple(run);
      }
    }
    return text;
  }

  const Outline& outline_;
  const Definition& definition_;
  std::vector<Step>& steps_;
  size_t depth_ = 0;
  /// The variables whose values only the input decides.
  Strings bytes_ = {"fuzz_second"};
  Strings counters_;
};

Narrator::Narrator(const Outline& outline) : copy_(read_file(resource("report-templates/narrator.part"))) {
  std::map<const Definition*, std::string> copies;
  Strings waiting = {kEntryPoint};
  for (size_t next = 0; next < waiting.size(); ++next) {
    const Definition* definition = outline.find(waiting[next]);
    if (definition == nullptr || copies.contains(definition)) continue;
    Routine routine(outline, *definition, steps_);
    copies[definition] = routine.copy();
    append(waiting, routine.entered);
  }
  for (const Definition& definition : outline.definitions())
    copy_ += (copies.contains(&definition) ? copies[&definition] : definition.text) + "\n";
}

std::vector<Event> Narrator::events_in(std::string_view narration) const {
  std::vector<Event> events;
  for (const std::string& line : lines_of(narration)) {
    Strings words = split(line);
    words.resize(3);
    const size_t number = std::stoul(words[1]);
    if (words[0] == "step") events.push_back({&steps_.at(number)});
    if (words[0] == "number") events.back().numbers[number] = words[2];
    if (words[0] == "bytes") events.back().bytes[number] = from_hex({words[2]})[0];
  }
  return events;
}

}  // namespace lorimer::retell

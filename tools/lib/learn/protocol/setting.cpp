#include "learn/protocol/setting.h"

#include "base/cxx_names.h"
#include "base/json.h"
#include "learn/contracts/choices.h"
#include "learn/contracts/lexicon.h"

namespace lorimer::protocol {
namespace {

using program::Expression;

constexpr std::string_view kReserved =
    "auto break case char const continue default do double else enum extern float for goto if inline int "
    "long "
    "register restrict return short signed sizeof static struct switch typedef union unsigned void volatile "
    "while bool true false errno stdin stdout stderr free setjmp setenv linux unix input";
constexpr std::string_view kReservedInCxx =
    "and asm catch class concept delete explicit export friend mutable namespace new not operator or private "
    "protected public requires std template this throw try typeid typename using virtual xor";

/// The field of an `outer` structure that holds an `inner` one in place. Empty if there is none.
std::string member_of_kind(const contracts::Api& api, const std::string& outer, const std::string& inner) {
  if (!api.has_fields(outer)) return "";
  for (const facts::Variable& member : api.facts.types.structures.at(outer)) {
    if (api.shape(member.type).is(facts::Shape::kStructure) && api.kind_of(member.type) == inner)
      return member.name;
  }
  return "";
}

bool is_taken_in_cxx(const facts::Cxx& cxx, const std::string& name) {
  static const Strings reserved = split(kReservedInCxx);
  return contains(reserved, name) ||
         std::ranges::any_of(cxx.classes, [&](const auto& entry) { return entry.second.name == name; });
}

/// Those of its name, up to the last that says something.
Strings words_for(const contracts::Api& api, const std::string& kind) {
  Strings words = contracts::words_of(member_name(api.facts.types.display_name(kind)));
  const auto is_filler = [](const std::string& word) {
    return word.size() < 2 || word == "ptr" || word == "impl" || std::isdigit(word[0]) != 0;
  };
  while (!words.empty() && is_filler(words.back())) words.pop_back();
  return words.empty() ? Strings{"object"} : words;
}

/// The number that clients always pass there, or else 0.
Expression clients_constant(const contracts::Api& api, const facts::Function& function, size_t position) {
  const program::Expressions passed = contracts::clients_numbers(api, api.parameters_of(function)[position]);
  return passed.size() == 1 ? passed[0] : program::number(0);
}

}  // namespace

std::vector<Answer> Setting::answers_from(const std::string& function) const {
  std::vector<Answer> answers = is_answering() ? *focus->answers : std::vector<Answer>();
  std::erase_if(answers, [&](const Answer& answer) { return answer.function != function; });
  return answers;
}

const Handle* Setting::find(const std::string& kind) const {
  const auto found = std::find_if(handles.rbegin(), handles.rend(),
                                  [&](const Handle& one) { return one.kind == kind && !one.gone; });
  return found == handles.rend() ? nullptr : &*found;
}

std::string Setting::fresh_name(const std::string& wanted) {
  static const Strings reserved = split(kReserved);
  const facts::Facts& facts = api.facts;
  const auto is_taken = [&](const std::string& name) {
    return contains(names, name) || contains(reserved, name) ||
           (facts.cxx && is_taken_in_cxx(*facts.cxx, name)) || api.find(name) != nullptr ||
           facts.types.typedefs.contains(name) || facts.constants.contains(name) ||
           std::ranges::count(facts.macros, name, &facts::Macro::name) > 0 ||
           std::ranges::count(facts.globals, name, &facts::Variable::name) > 0;
  };
  const std::string stem = wanted.substr(wanted.rfind('.') + 1);
  std::string name = stem;
  for (int attempt = 1; is_taken(name); ++attempt)
    name = attempt == 1 ? "the_" + stem : fmt::format("{}{}", stem, attempt);
  return names.emplace_back(name);
}

std::string Setting::noun_for(const std::string& kind) const {
  const Strings words = words_for(api, kind);
  // Of the classes whose names end alike, the one with the shortest goes by that word alone.
  const auto has_better_claim = [&](const auto& other) {
    const Strings theirs = other.first.starts_with("struct ") && other.first.size() < kind.size()
                               ? words_for(api, other.first)
                               : Strings();
    return !theirs.empty() && theirs.back() == words.back();
  };
  const bool is_shared = focus == nullptr && words.size() > 1 && api.facts.cxx &&
                         std::ranges::any_of(api.facts.cxx->classes, has_better_claim);
  return is_shared ? words[words.size() - 2] + "_" + words.back() : words.back();
}

std::string Setting::add_routine(program::Routine routine) {
  const std::string stem = routine.name;
  for (int attempt = 2;; ++attempt) {
    const auto known = std::ranges::find(routines, routine.name, &program::Routine::name);
    if (known != routines.end() && Json(*known) == Json(routine)) return routine.name;
    if (known == routines.end() && api.find(routine.name) == nullptr)
      return routines.emplace_back(std::move(routine)).name;
    routine.name = fmt::format("{}{}", stem, attempt);
  }
}

Expression Setting::passed_as(const Handle& handle, const facts::Type& wanted) const {
  const int excess = api.shape(handle.type).pointers - api.shape(wanted).pointers;
  Expression held = program::variable(handle.variable);
  if (handle.kind.empty() || excess == 0) return held;
  return excess < 0 ? program::address(held) : Expression{program::Form::kPointee, "", {held}};
}

program::Statement Setting::release(const Handle& handle) const {
  program::Expressions arguments;
  const facts::Function* releaser = api.find(handle.releaser);
  if (releaser == nullptr) arguments.push_back(program::variable(handle.variable));
  for (const facts::Parameter& parameter :
       releaser == nullptr ? std::vector<facts::Parameter>() : releaser->parameters) {
    const facts::Shape shape = api.shape(parameter.type);
    const std::string kind = api.kind_of(parameter.type);
    const bool takes_anything = releaser->parameters.size() == 1 && shape.is(facts::Shape::kVoid, 1);
    if (takes_anything || (handle.kind.empty() ? shape.is_bytes() : kind == handle.kind)) {
      if (shape.pointers - api.shape(handle.type).pointers > 1)
        throw Unfit{handle.releaser, 0, "it takes the object in another form"};
      arguments.push_back(passed_as(handle, parameter.type));
    } else if (const std::string member = member_of_kind(api, handle.kind, kind);
               !member.empty() && shape.pointers == 1) {
      arguments.push_back(program::address(program::field(program::variable(handle.variable), member)));
    } else if (const Handle* context = kind.empty() || shape.pointers != 1 ? nullptr : find(kind)) {
      arguments.push_back(passed_as(*context, parameter.type));
    } else {
      arguments.push_back(shape.pointers > 0 ? program::null()
                                             : clients_constant(api, *releaser, arguments.size()));
    }
  }
  program::Statement statement = program::evaluate(program::call(handle.releaser, arguments));
  statement.takes = {handle.variable};
  return statement;
}

}  // namespace lorimer::protocol

#include "learn/facts/cxx/traits.h"

#include <utility>

namespace lorimer::facts::cxx {
namespace {

/// A container, its items, and the halves of those.
constexpr int kRounds = 3;

/// A question that makes no sense for a class is an error, which spoils no other.
constexpr std::string_view kQuestions = R"(namespace lorimer_traits_{} {{
using T = {};
constexpr bool constructible = std::is_default_constructible<T>::value;
constexpr bool destructible = std::is_destructible<T>::value;
constexpr bool testable = std::is_constructible<bool, T &>::value;
constexpr bool textual = std::is_convertible<const std::string &, T>::value;
using iterator = decltype(++std::declval<T &>(), *std::declval<T &>(), void());
using item = decltype(std::declval<T &>().begin() != std::declval<T &>().end(), *std::declval<T &>().begin());
using first = decltype(std::declval<T &>().first);
using second = decltype(std::declval<T &>().second);
using viewed = typename std::enable_if<std::is_trivially_copyable<T>::value &&
    std::is_constructible<T, decltype(std::declval<T &>().data()), size_t>::value,
    decltype(*std::declval<T &>().data())>::type;
}}
)";

Traits answers_in(CXCursor scope, Reader& reader) {
  Traits traits;
  for (const CXCursor answer : children_of(scope)) {
    const std::string question = spelling(answer);
    if (clang_isInvalidDeclaration(answer) != 0) continue;
    if (answer.kind == CXCursor_VarDecl) {
      (question == "constructible"  ? traits.constructible
       : question == "destructible" ? traits.destructible
       : question == "textual"      ? traits.textual
                                    : traits.testable) = integer_in(answer).value_or(0) != 0;
      continue;
    }
    const CxxType type = reader.type_of(clang_getTypedefDeclUnderlyingType(answer));
    if (question == "iterator") traits.iterator = type.kind == CxxType::kVoid;
    if (question == "item") traits.item = type;
    if (question == "viewed" && type.is_byte() && type.constant) traits.viewed = type.name;
    if (question == "first" || question == "second") traits.halves.push_back({question, type});
  }
  return traits;
}

void note(const CxxType& type, const Model& model, Strings& names) {
  if (type.kind == CxxType::kClass && !model.classes.at(type.name).traits) add_once(names, type.name);
  if (!type.arguments.empty() && type.family.starts_with("std::")) note(type.arguments[0], model, names);
}

}  // namespace

void ask_traits(const std::string& includes, const Strings& flags, Reader& reader) {
  Model& model = reader.model;
  Strings names;
  for (const Callable& callable : model.callables) {
    for (const std::string& name : callable.owner.empty() ? Strings() : model.ancestry(callable.owner))
      note({CxxType::kClass, name}, model, names);
    note(callable.result, model, names);
    for (const CxxParameter& parameter : callable.parameters) note(parameter.type, model, names);
  }
  for (int round = 0; round < kRounds && !names.empty(); ++round) {
    std::string source = includes + "#include <string>\n#include <type_traits>\n#include <utility>\n";
    for (size_t i = 0; i < names.size(); ++i) source += fmt::format(kQuestions, i, names[i]);
    const ClangUnit unit(source, flags);
    constexpr std::string_view kLead = "lorimer_traits_";
    const Strings asked = std::exchange(names, {});
    for (const std::string& name : asked) model.classes.at(name).traits = Traits();
    for (const CXCursor scope : children_of(unit.root())) {
      if (!spelling(scope).starts_with(kLead)) continue;
      CxxClass& known = model.classes.at(asked.at(std::stoul(spelling(scope).substr(kLead.size()))));
      const Traits& traits = known.traits.emplace(answers_in(scope, reader));
      note(traits.item, model, names);
      for (const auto* members : {&std::as_const(known.fields), &traits.halves}) {
        for (const CxxParameter& member : *members) note(member.type, model, names);
      }
    }
  }
}

}  // namespace lorimer::facts::cxx

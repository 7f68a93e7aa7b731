#include "learn/program/native.h"

#include <cstring>

#include "base/letters.h"

namespace lorimer::program {

using facts::Pass;
using facts::Way;

facts::Type in_cxx(facts::Type type, const facts::Facts& facts) {
  if (facts.cxx && facts.cxx->classes.contains(type.base)) type.base = facts.cxx->classes.at(type.base).name;
  if (type.base.starts_with("struct ")) type.base.erase(0, type.base.find(' ') + 1);
  for (facts::Variable& parameter : type.parameters) parameter.type = in_cxx(parameter.type, facts);
  return type;
}

std::string made_argument(const facts::Argument& argument, const std::string& bytes) {
  const std::string& type = argument.type;
  if (argument.pass == Pass::kLambda) return type;
  std::string made = argument.pass == Pass::kString    ? fmt::format("fuzz_string({})", bytes)
                     : argument.pass == Pass::kVector  ? fmt::format("fuzz_vector<{}>({})", type, bytes)
                     : argument.pass == Pass::kView    ? fmt::format("fuzz_view<{}>({})", type, bytes)
                     : argument.pass == Pass::kSink    ? "fuzz_output()"
                     : is_filled_string(argument)      ? "fuzz_new_string()"
                     : argument.pass == Pass::kScratch ? fmt::format("fuzz_keep<{}>()", type)
                     : type == "std::istream"          ? fmt::format("fuzz_stream({})", bytes)
                                                       : fmt::format("fuzz_stream<{}>({})", type, bytes);
  if (argument.pass == Pass::kString && type != "std::string") return fmt::format("{}({})", type, made);
  if (argument.addressed && argument.pass == Pass::kView) made = fmt::format("fuzz_keep<{}>({})", type, made);
  if (argument.addressed) return "&" + made;
  return argument.moved && argument.pass != Pass::kView ? fmt::format("std::move({})", made) : made;
}

std::string invocation(const facts::Native& native, Strings arguments) {
  const size_t word = native.callee.rfind("operator");
  std::string sign = word == std::string::npos ? "" : native.callee.substr(word + std::strlen("operator"));
  if (!contains(split("[] () << >> == <"), sign)) sign.clear();
  const auto tight = [](const std::string& text) {
    return text.starts_with('*') || has_text(text, " ? ") ? "(" + text + ")" : text;
  };
  if (!sign.empty() && sign != "[]" && sign != "()")
    return fmt::format("{} {} {}", arguments.at(0), sign,
                       has_text(arguments.at(1), " ? ") ? tight(arguments[1]) : arguments[1]);
  if (!native.has_object()) return fmt::format("{}({})", native.callee, join(arguments, ", "));
  std::string object = arguments.at(0);
  arguments.erase(arguments.begin());
  if (native.way == Way::kBase) return object;
  if (!sign.empty()) return fmt::format("{}{}{}{}", tight(object), sign[0], join(arguments, ", "), sign[1]);
  const bool is_pointer = object.starts_with('*') && is_plain(object.substr(1));
  std::string member = (is_pointer ? object.substr(1) + "->" : tight(object) + ".") + native.callee;
  if (native.way == Way::kField) return member;
  return native.way == Way::kAssignment ? fmt::format("{} = {}", member, arguments.at(0))
                                        : fmt::format("{}({})", member, join(arguments, ", "));
}

std::string handlers(const facts::Cxx& cxx) {
  Strings clauses;
  for (const std::string& exception : cxx.exceptions)
    clauses.push_back(fmt::format("catch (const {} &) {{}}", exception));
  return join(clauses, " ");
}

}  // namespace lorimer::program

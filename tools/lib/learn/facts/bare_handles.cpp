#include "learn/facts/bare_handles.h"

namespace lorimer::facts {
namespace {

/// The objects that one function frees.
struct Sort {
  std::string parameter;
  std::string file;

  std::string spelling() const { return fmt::format("void /* {} */", parameter); }
};

bool is_bare(const Type& type, long stars) {
  return type.base == "void" && !type.function && std::ranges::count(type.stars, '*') == stars;
}

bool has_fields(const Parameter& parameter) {
  return is_bare(parameter.type, 1) && !parameter.member_uses.empty() && !parameter.is(Use::kIndexed);
}

std::vector<Sort> sorts_in(const Facts& facts) {
  std::vector<Sort> sorts;
  for (const Function& releaser : facts.functions) {
    if (releaser.parameters.size() != 1) continue;
    const Parameter& freed = releaser.parameters[0];
    if (!is_bare(freed.type, 1) || !freed.is(Use::kFreed) || freed.name.empty()) continue;
    const auto looks_inside = [&](const Function& other) {
      return &other != &releaser && std::ranges::any_of(other.parameters, [&](const Parameter& one) {
        return one.name == freed.name && has_fields(one);
      });
    };
    if (std::ranges::any_of(facts.functions, looks_inside)) sorts.push_back({freed.name, releaser.file});
  }
  return sorts;
}

/// By the parameter's name or, failing that, by the file that the function shares with a releaser.
const Sort* sort_of(const std::vector<Sort>& sorts, const Function& function, const std::string& name,
                    bool must_be_one) {
  auto found = std::ranges::find(sorts, name, &Sort::parameter);
  if (found == sorts.end() && must_be_one) found = std::ranges::find(sorts, function.file, &Sort::file);
  return found == sorts.end() ? nullptr : &*found;
}

/// The places of the function that hold such an object.
std::vector<std::pair<Type*, const Sort*>> handles_of(const std::vector<Sort>& sorts, Function& function) {
  std::vector<std::pair<Type*, const Sort*>> found;
  for (Parameter& parameter : function.parameters) {
    const bool is_first = &parameter == function.parameters.data();
    const bool is_made = is_bare(parameter.type, 2) && parameter.output.allocated;
    if (is_bare(parameter.type, 1) ? parameter.is(Use::kIndexed) : !is_made) continue;
    const bool must_be_one = is_first && (is_made || (has_fields(parameter) && parameter.examined == 0));
    found.emplace_back(&parameter.type, sort_of(sorts, function, parameter.name, must_be_one));
  }
  std::erase_if(found, [](const auto& place) { return place.second == nullptr; });
  // What a call on such an object hands out is something else.
  if (found.empty() && is_bare(function.result, 1) && function.returns.allocated) {
    if (const Sort* sort = sort_of(sorts, function, "", true)) found.emplace_back(&function.result, sort);
  }
  return found;
}

}  // namespace

void name_bare_handles(Facts& facts) {
  const std::vector<Sort> sorts = sorts_in(facts);
  std::vector<std::pair<Type*, const Sort*>> places;
  std::set<std::string> made;
  for (Function& function : facts.functions) {
    for (const auto& [type, sort] : handles_of(sorts, function)) {
      places.emplace_back(type, sort);
      if (type == &function.result || is_bare(*type, 2)) made.insert(sort->spelling());
    }
  }
  for (const auto& [type, sort] : places) {
    if (!made.contains(sort->spelling())) continue;
    type->base = sort->spelling();
    facts.types.typedefs[type->base] = {"void"};
  }
}

}  // namespace lorimer::facts

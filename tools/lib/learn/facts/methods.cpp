#include "learn/facts/methods.h"

#include "learn/facts/solve.h"

namespace lorimer::facts {
namespace {

struct Member {
  std::string name;
  const Type* signature;
  /// What the library does with the field.
  UseBits uses;
  /// The functions that it stores there.
  Strings targets;
};

bool points_to(const Facts& api, const Type& type, const std::string& structure, int depth = 1) {
  const Shape shape = api.types.shape_of(type);
  return shape.is(Shape::kStructure, depth) && shape.name == structure;
}

std::vector<Member> filled_members(const Facts& api, const ValueGraph& graph, const std::string& structure) {
  std::vector<Member> members;
  for (const Variable& field : api.types.structures.at(structure)) {
    const Type* const signature = api.types.shape_of(field.type).signature;
    const std::optional<SlotId> slot = graph.find_shared(structure + "." + field.name);
    if (signature == nullptr || field.type.array || !slot || signature->parameters.empty()) continue;
    if (!points_to(api, signature->parameters[0].type, structure)) continue;
    Member member = {field.name, signature, graph[*slot].uses[kSelf]};
    for (const std::string& function : graph[*slot].functions) {
      if (graph.bodies.contains(function)) member.targets.push_back(function);
    }
    if (!member.targets.empty()) members.push_back(std::move(member));
  }
  return members;
}

/// Whether a public function hands such an object out, or sets up one that it is given.
bool is_made_by_library(const Facts& api, const std::string& structure, const Member& member) {
  // A library that tests the field before it stores a function is supplying a default.
  const bool optional = (member.uses & bit(Use::kTested)) != 0;
  // A table that the library keeps for its client may well be handed back.
  const bool kept = std::ranges::any_of(api.functions, [&](const Function& function) {
    return std::ranges::any_of(function.parameters, [&](const Parameter& parameter) {
      return parameter.is(Use::kStored) && points_to(api, parameter.type, structure);
    });
  });
  return std::ranges::any_of(api.functions, [&](const Function& function) {
    const bool is_new = !kept || (function.returns.allocated && !function.returns.borrowed);
    const bool fills = !optional && api.code.at(function.name).refers.contains(member.targets[0]);
    return (is_new && points_to(api, function.result, structure)) ||
           points_to(api, function.result, structure, 0) ||
           std::ranges::any_of(function.parameters, [&](const Parameter& parameter) {
             return parameter.is(Use::kWritten) && (points_to(api, parameter.type, structure, 2) ||
                                                    (fills && points_to(api, parameter.type, structure)));
           });
  });
}

}  // namespace

void add_methods(const Headers& headers, const ValueGraph& graph, Facts& api) {
  std::vector<Function> methods;
  for (const auto& [structure, fields] : api.types.structures) {
    const std::vector<Member> members = filled_members(api, graph, structure);
    const auto is_called_back = [](const Member& member) { return (member.uses & bit(Use::kCalled)) != 0; };
    const auto is_made = [&, &key = structure](const Member& member) {
      return is_made_by_library(api, key, member);
    };
    if (std::ranges::any_of(members, is_called_back) && std::ranges::none_of(members, is_made)) continue;
    for (const Member& member : members) {
      const auto declaration = headers.declarations.find(structure + "." + member.name);
      const std::string name = api.types.display_name(structure) + "_" + member.name;
      if (declaration == headers.declarations.end() || api.code.contains(name)) continue;
      Function method = {.name = name,
                         .header = declaration->second.header,
                         .line = declaration->second.line,
                         .result = member.signature->result(),
                         .variadic = member.signature->variadic,
                         .doc = declaration->second.doc,
                         .form = Form::kMethod,
                         .target = member.targets[0],
                         .member = member.name};
      for (const Variable& parameter : member.signature->parameters)
        method.parameters.push_back({parameter.name, parameter.type});
      summarize(graph, graph.bodies.at(method.target), method);
      api.code[name] = {.calls = {method.target},
                        .may_call = {member.targets.begin() + 1, member.targets.end()}};
      methods.push_back(std::move(method));
    }
  }
  append(api.functions, methods);
}

}  // namespace lorimer::facts

#include "learn/graph/roles.h"

#include "learn/contracts/proposal.h"

namespace lorimer::graph {
namespace {

using contracts::Contract;
using contracts::Hypothesis;
using contracts::Shape;

std::string part_of(const Hypothesis& standing, int pointers) {
  switch (standing.shape) {
    case Shape::kChoice:
      return standing.is_null() ? "null" : !standing.value ? "unknown" : pointers > 0 ? "name" : "setting";
    case Shape::kInput:
      return !standing.document                           ? "side-bytes"
             : standing.length.empty() && !standing.value ? "text"
                                                          : "bytes";
    case Shape::kSlot:
      return "number-out";
    case Shape::kStream:
      return "file";
    case Shape::kHandle:
      return "object";
    case Shape::kProduct:
      return pointers == 1 ? "object-init" : "object-out";
    case Shape::kBytes:
      return "bytes-out";
    case Shape::kStructure:
      return "options";
    case Shape::kCallback:
      return standing.document ? "reader" : "callback";
    default:
      return name_of(standing.shape);
  }
}

Slot slot_of(const contracts::Api& api, const std::string& name, const Hypothesis& standing, int pointers) {
  const bool is_object = standing.shape == Shape::kHandle || standing.shape == Shape::kProduct;
  return {.name = name,
          .part = part_of(standing, pointers),
          .object = is_object ? api.facts.types.display_name(standing.kind) : "",
          .ownership = standing.is_owned() ? "owned" : name_of(standing.ownership),
          .releaser = standing.releaser,
          .open = standing.document && standing.source > contracts::Source::kTrace};
}

void assign_roles(const facts::Function& function, const Contract& contract, bool way_in, Label& label) {
  if (way_in) label.roles.push_back(Role::kIsf);
  if (!label.inputs().empty() && !label.releases) label.roles.push_back(Role::kPrf);
  const bool creates = std::ranges::any_of(contract.standing(Shape::kProduct), [&](const Hypothesis* made) {
    return !contract.takes(made->kind) && (made->is_owned() || label.inputs().empty());
  });
  // An abstract class is made only as the base of another.
  const bool gives_base = function.native && function.native->way == facts::Way::kBase;
  if (creates || gives_base || label.releases) label.roles.push_back(Role::kHpf);
  if (label.roles.empty()) label.evidence.emplace_back("takes neither input nor an object, and creates none");
}

}  // namespace

Label label_of(const contracts::Api& api, const Contract& contract) {
  const facts::Function& function = api.function(contract.function);
  Label label = {.name = function.name,
                 .rejected = contract.excluded,
                 .result = slot_of(api, "", *contract.result, 0),
                 .reach = api.reach(function.name)};
  for (size_t i = 0; i < function.parameters.size(); ++i)
    label.parameters.push_back(slot_of(api, function.parameters[i].name, *contract.parameters[i],
                                       api.shape(function.parameters[i].type).pointers));
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    const auto length = std::ranges::find(label.parameters, contract.parameters[i]->length, &Slot::name);
    if (length != label.parameters.end())
      *length = {.name = length->name, .part = "length", .partner = function.parameters[i].name};
  }
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    const Hypothesis& standing = *contract.parameters[i];
    if (label.parameters[i].part != "length")
      label.evidence.push_back(fmt::format("`{}`: {} ({})", label.parameters[i].name, standing.evidence,
                                           name_of(standing.source)));
  }
  if (!contract.result->evidence.empty())
    label.evidence.push_back(
        fmt::format("the result: {} ({})", contract.result->evidence, name_of(contract.result->source)));
  return label;
}

Labels label_functions(const contracts::Api& api, const probe::Knowledge& knowledge, const Ballots& ballots) {
  contracts::Contracts standing = knowledge.contracts;
  for (const probe::Way& way : knowledge.ways) {
    for (const auto& [name, contract] : way.contracts) {
      const probe::Way* own = knowledge.way(name);
      if (own == &way || own == nullptr || !own->obstacle.empty()) standing[name] = contract;
    }
  }
  const std::set<std::string> releasers = contracts::releasers_in(api, standing);
  Labels labels;
  for (const facts::Function& function : api.facts.functions) {
    const auto known = standing.find(function.name);
    if (known == standing.end())
      throw Error("contracts.json has no contract for {}; run probe again", function.name);
    Label& label = labels.functions.emplace_back(label_of(api, known->second));
    label.releases = releasers.contains(function.name);
    if (ballots.contains(function.name)) label.votes = ballots.at(function.name);
    const probe::Way* way = knowledge.way(function.name);
    const bool outvoted = std::ranges::count(label.votes, Answer::kOther, &Vote::majority) > 0;
    assign_roles(function, known->second, way != nullptr && way->obstacle.empty() && !outvoted, label);
    if (way != nullptr) std::tie(label.obstacle, label.tried) = std::tie(way->obstacle, way->tried);
    if (label.is(Role::kIsf))
      label.evidence.push_back(
          fmt::format("{} edges depend on what `{}` holds (experiment)", way->sensitivity, way->parameter));
    if (const auto hinted = api.project.hints.roles.find(function.name);
        hinted != api.project.hints.roles.end()) {
      label.roles.clear();
      for (const std::string& role : hinted->second) label.roles.push_back(value_named<Role>(role));
      label.evidence.emplace_back("the recipe gives its roles");
    }
  }
  return labels;
}

}  // namespace lorimer::graph

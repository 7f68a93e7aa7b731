#include "learn/flow/roles.h"

#include "learn/flow/hazards.h"
#include "learn/flow/kinds.h"
#include "learn/flow/names.h"
#include "learn/flow/ownership.h"
#include "learn/flow/parameters.h"
#include "learn/flow/ways_in.h"

namespace lorimer::flow {
namespace {

void assign_roles(Label& label) {
  if (label.way_in() != nullptr || label.stream) label.roles.push_back(Role::kIsf);
  if (const Slot* subject = label.subject(); subject != nullptr && !label.releases) {
    label.roles.push_back(Role::kPrf);
    label.evidence.push_back(fmt::format("works on the {} `{}`", subject->object, subject->name));
  }
  const auto products = label.products();
  const auto created = std::ranges::find_if(products, [&](const Slot* product) {
    const bool from_same = std::ranges::any_of(
        label.inputs(), [&](const Slot* given) { return given->object == product->object; });
    const bool named_so = label.inputs().empty() || mentions(label.action(), kCreating);
    return !from_same && named_so &&
           (product->ownership == Ownership::kOwned || product->part == Part::kObjectInit);
  });
  if (created != products.end()) label.evidence.push_back(fmt::format("creates a {}", (*created)->object));
  if (label.sets_up_library()) label.evidence.emplace_back("sets the library up as a whole");
  if (created != products.end() || label.releases || label.sets_up_library())
    label.roles.push_back(Role::kHpf);
  if (label.roles.empty()) label.evidence.emplace_back("takes neither input nor an object, and creates none");
}

void adapt_to_project(const project::Project& project, Label& label) {
  if (project.application && label.name == "main") label.macro = "application_main";
  if (project.runtime_data.empty() || project.application || label.inputs().empty() ||
      !has_word(label.name, "load"))
    return;
  for (Slot& slot : label.parameters) {
    if (slot.part != Part::kPath) continue;
    slot.part = Part::kData;
    label.evidence.push_back(fmt::format("`{}` is taken for the project's run-time data", slot.name));
  }
}

/// An application's inner functions get data that their callers have checked.
bool is_inner(const Label& label, const project::Project& project) {
  const Slot* way_in = label.way_in();
  return project.application && way_in != nullptr &&
         (way_in->part == Part::kBytes || way_in->part == Part::kText);
}

/// An application changes its objects in an order of its own, and each step counts on those before it.
bool is_inner_step(const facts::Function& function, const Label& label, const project::Project& project) {
  const auto is_changed = [&](const Slot* given) {
    return function.parameters[label.position(given)].is(facts::Use::kWritten);
  };
  return project.application && label.roles == std::vector{Role::kPrf} &&
         label.first(Part::kSink) == nullptr && std::ranges::any_of(label.inputs(), is_changed);
}

void apply_hints(const project::Hints& hints, Label& label) {
  if (contains(hints.exclude, label.name)) label.rejected = "the recipe leaves it out";
  if (const auto roles = hints.roles.find(label.name); roles != hints.roles.end()) {
    label.roles.clear();
    for (const std::string& role : roles->second) label.roles.push_back(value_named<Role>(role));
    label.evidence.emplace_back("the recipe gives its roles");
  }
  if (contains(hints.entries, label.name)) add_once(label.roles, Role::kIsf);
}

void check_hints(const project::Hints& hints, const facts::Facts& facts) {
  Strings named = hints.exclude;
  append(named, hints.entries);
  for (const auto& [name, roles] : hints.roles) named.push_back(name);
  for (const auto& [key, ownership] : hints.ownership) named.push_back(key.substr(0, key.find('.')));
  for (const std::string& name : named) {
    if (facts.find(name) == nullptr)
      throw Error("the recipe's hints name \"{}\", which is not a public function", name);
  }
}

}  // namespace

Labels label_functions(const Api& api, const project::Project& project, const Ballots& ballots) {
  check_hints(project.hints, api.facts);
  Labels labels;
  for (const facts::Function& function : api.facts.functions) {
    Label& label = labels.functions.emplace_back();
    label.name = function.name;
    label.reach = api.graph.branches(api.graph.reach({function.name}));
    if (ballots.contains(function.name)) label.votes = ballots.at(function.name);
    read_parameters(api, function, label);
    adapt_to_project(project, label);
  }
  assign_kinds(api, labels);
  settle_ownership(api, project.hints, labels);
  find_stream_drivers(api, labels);

  const Hazards hazards(api);
  for (size_t i = 0; i < labels.functions.size(); ++i) {
    Label& label = labels.functions[i];
    assign_roles(label);
    Strings reasons = hazards.against(api.facts.functions[i], label);
    if (is_inner(label, project))
      reasons.emplace_back("an application is entered where it reads a file, not further in");
    if (is_inner_step(api.facts.functions[i], label, project))
      reasons.emplace_back("only the application itself knows when its objects are fit to be changed");
    label.rejected = join(reasons, "; ");
  }
  if (!project.application) find_lone_parsers(api, labels);
  for (Label& label : labels.functions) apply_hints(project.hints, label);
  return labels;
}

}  // namespace lorimer::flow

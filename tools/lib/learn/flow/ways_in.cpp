#include "learn/flow/ways_in.h"

#include "learn/flow/names.h"
#include "learn/flow/parameters.h"

namespace lorimer::flow {
namespace {

/// The objects that a way in takes or makes, and all that is made from those.
std::set<std::string> objects_with_input(const Labels& labels) {
  std::set<std::string> fed;
  const auto is_fed = [&](const Slot* slot) { return fed.contains(slot->object); };
  for (size_t before = SIZE_MAX; before != fed.size();) {
    before = fed.size();
    for (const Label& label : labels.functions) {
      const bool enters = label.rejected.empty() && label.is(Role::kIsf);
      if (!enters && std::ranges::none_of(label.inputs(), is_fed)) continue;
      for (const Slot* slot : label.products()) fed.insert(slot->object);
      for (const Slot* slot : label.inputs()) fed.insert(slot->object);
    }
  }
  return fed;
}

bool is_taken_apart(const facts::Parameter& text, const Label& label) {
  if (text.is(facts::Use::kOpened) || mentions(text.name, "file path mode")) return false;
  // The facts do not follow a text into its copy, so there the size of the code must tell.
  return text.examined >= kExaminedLikeAParser ||
         (text.is(facts::Use::kCopied) && !label.inputs().empty() && label.reach >= kReachOfAParser);
}

}  // namespace

void find_stream_drivers(const Api& api, Labels& labels) {
  std::map<std::string, std::vector<std::pair<Label*, StreamFields>>> readers;
  for (size_t i = 0; i < labels.functions.size(); ++i) {
    Label& label = labels.functions[i];
    if (label.parameters.empty() || label.parameters[0].part != Part::kObject || label.way_in() != nullptr)
      continue;
    const facts::Shape shape = api.shape(api.facts.functions[i].parameters[0].type);
    const std::optional<StreamFields>& fields = api.objects.of(shape).stream;
    if (!fields || !label.rejected.empty()) continue;
    const auto reads = [&](int node) {
      return api.graph.code(node).reads.contains(shape.name + "." + fields->input);
    };
    if (std::ranges::any_of(api.graph.reach({label.name}), reads))
      readers[shape.name + label.kind].emplace_back(&label, *fields);
  }
  for (const auto& entry : readers) {
    const auto& candidates = entry.second;
    const auto merit = [&](const auto& candidate) {
      const std::set<std::string>& calls = api.facts.code.at(candidate.first->name).calls;
      const bool wraps = std::ranges::any_of(
          candidates, [&](const auto& other) { return calls.contains(other.first->name); });
      return std::pair(!wraps, candidate.first->reach);
    };
    const auto& [driver, fields] = *std::ranges::max_element(candidates, {}, merit);
    driver->stream = fields;
    driver->evidence.push_back(
        fmt::format("reads its input through the fields `{}` and `{}`", fields.input, fields.input_length));
  }
}

void find_lone_parsers(const Api& api, Labels& labels) {
  const std::set<std::string> fed = objects_with_input(labels);
  for (Label& label : labels.functions) {
    const Slot* name = label.first(Part::kName);
    if (name == nullptr || label.is(Role::kIsf) || !label.rejected.empty() || !label.votes.empty() ||
        !label.products().empty() || std::ranges::count(label.parameters, name->name, &Slot::partner) > 0 ||
        std::ranges::any_of(label.inputs(), [&](const Slot* given) { return fed.contains(given->object); }))
      continue;
    const size_t position = label.position(name);
    if (!is_taken_apart(api.facts.find(label.name)->parameters[position], label)) continue;
    label.parameters[position].part = Part::kText;
    label.roles.insert(label.roles.begin(), Role::kIsf);
    label.evidence.push_back(fmt::format("it takes `{}` apart, and no other input leads to it", name->name));
  }
}

}  // namespace lorimer::flow

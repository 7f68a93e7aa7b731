#include "learn/contracts/allotments.h"

namespace lorimer::contracts {
namespace {

using Sites = std::vector<const facts::ClientCall*>;

bool is_query_on_objects(const Api& api, const std::string& name) {
  const facts::Function* query = api.find(name);
  return query != nullptr && api.shape(query->result).is(facts::Shape::kInteger) &&
         !query->parameters.empty() &&
         std::ranges::all_of(query->parameters, [&](const facts::Parameter& parameter) {
           return api.shape(parameter.type).is_object() && api.shape(parameter.type).pointers < 2;
         });
}

/// The size holds for the numbers that those clients always pass, such as a stride of 0.
Hypotheses constant_siblings(const Api& api, const Places& siblings, const Sites& sites) {
  Hypotheses parts;
  for (size_t i = 0; i < siblings.size(); ++i) {
    const std::string& spelt = sites[0]->arguments[i];
    const Expression value = constant_in(api, spelt);
    if (value && siblings[i].shape.is(facts::Shape::kInteger) &&
        std::ranges::all_of(sites,
                            [&](const facts::ClientCall* site) { return site->arguments[i] == spelt; }))
      parts.push_back({.value = value, .sure = true, .name = siblings[i].name});
  }
  return parts;
}

}  // namespace

std::optional<Hypothesis> allotment_for(const Api& api, const Places& siblings, size_t index, Shape shape) {
  std::map<std::string, Sites> by_query;
  for (const facts::ClientCall* site : api.usage.sites(siblings[index].owner)) {
    if (site->arguments.size() != siblings.size()) continue;
    const auto query = site->sized_by.find(site->arguments[index]);
    if (query != site->sized_by.end() && is_query_on_objects(api, query->second))
      by_query[query->second].push_back(site);
  }
  if (by_query.empty()) return std::nullopt;
  const auto& [query, sites] =
      *std::ranges::max_element(by_query, {}, [](const auto& entry) { return entry.second.size(); });
  Hypothesis allotted = {.shape = shape,
                         .source = Source::kClient,
                         .evidence = fmt::format("is as large as {} says, as clients make it", query),
                         .value = program::call(query),
                         .sure = true,
                         .parts = constant_siblings(api, siblings, sites)};
  for (const facts::Parameter& parameter : api.function(query).parameters) {
    const std::string kind = api.kind_of(parameter.type);
    const auto own =
        std::ranges::find(siblings, kind, [&](const Place& one) { return api.kind_of(one.type); });
    allotted.sure &= own != siblings.end();
    const Expression object = program::variable("@" + kind);
    const bool by_value = own != siblings.end() && own->shape.pointers > api.shape(parameter.type).pointers;
    allotted.value.operands.push_back(by_value ? Expression{program::Form::kPointee, "", {object}} : object);
  }
  return allotted;
}

bool is_allotted(const Hypothesis& hypothesis) {
  return (hypothesis.shape == Shape::kInput || hypothesis.shape == Shape::kOutput) && hypothesis.sure &&
         hypothesis.source == Source::kClient && hypothesis.value.form == program::Form::kCall;
}

}  // namespace lorimer::contracts

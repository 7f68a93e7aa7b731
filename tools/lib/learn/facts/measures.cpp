#include "learn/facts/measures.h"

namespace lorimer::facts {
namespace {

/// Of the macro's argument, if the call is given that or its address.
std::optional<Type> type_of(const std::string& object, const ClientCall& call, const Facts& api) {
  const Function* function = api.find(call.function);
  for (size_t i = 0; function != nullptr && i < std::min(call.arguments.size(), function->parameters.size());
       ++i) {
    const Type& type = function->parameters[i].type;
    if (!api.types.shape_of(type).is(Shape::kStructure, 1)) continue;
    if (call.arguments[i] == object) return type;
    if (call.arguments[i] == "&" + object || "*" + call.arguments[i] == object)
      return api.types.pointee(type);
  }
  return std::nullopt;
}

}  // namespace

void add_measuring_macros(Facts& api) {
  for (const Client& client : api.clients) {
    for (const ClientCall& call : client.calls) {
      for (const auto& [buffer, name] : call.sized_by) {
        const auto use = std::ranges::find(client.calls, name, &ClientCall::function);
        if (api.find(name) != nullptr || use == client.calls.end() || use->arguments.size() != 1) continue;
        const std::optional<Type> type = type_of(use->arguments[0], call, api);
        if (!type) continue;
        Function measure = {.name = name,
                            .header = api.find(call.function)->header,
                            .result = {"size_t"},
                            .parameters = {{"object", *type, {Use::kRead}}},
                            .form = Form::kMacro};
        api.functions.push_back(std::move(measure));
        api.code[name] = {};
      }
    }
  }
}

}  // namespace lorimer::facts

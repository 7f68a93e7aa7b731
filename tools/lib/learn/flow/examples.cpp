#include "learn/flow/examples.h"

#include "learn/flow/names.h"

namespace lorimer::flow {
namespace {

/// Splits at the commas outside parentheses. Nothing if they do not balance.
std::optional<Strings> split_arguments(std::string_view text) {
  Strings arguments(1);
  int depth = 0;
  for (const char letter : text) {
    depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
    if (depth < 0) return std::nullopt;
    if (letter == ',' && depth == 0) {
      arguments.emplace_back();
    } else {
      arguments.back() += letter;
    }
  }
  for (std::string& argument : arguments) argument = trim(argument);
  return arguments;
}

std::optional<Wrapper> as_wrapper(const facts::Macro& macro, const facts::Facts& facts) {
  const std::string& body = macro.body;
  const size_t open = body.find('(');
  if (!macro.function_like || open == std::string::npos || !body.ends_with(')')) return std::nullopt;
  const facts::Function* function = facts.find(trim(body.substr(0, open)));
  const std::optional<Strings> arguments = split_arguments(body.substr(open + 1, body.size() - open - 2));
  if (function == nullptr || !arguments || arguments->size() != function->parameters.size())
    return std::nullopt;
  return Wrapper{&macro, function->name, *arguments};
}

facts::ClientCall unwrap(const facts::ClientCall& call, const Wrapper& wrapper) {
  facts::ClientCall inner = {wrapper.function, wrapper.arguments, call.target, call.in_loop};
  for (size_t position = 0; position < inner.arguments.size(); ++position) {
    const std::optional<size_t> given = wrapper.parameter_at(position);
    if (given && *given < call.arguments.size()) inner.arguments[position] = call.arguments[*given];
  }
  return inner;
}

}  // namespace

std::optional<size_t> Wrapper::parameter_at(size_t position) const {
  const Strings names = facts::identifiers_in(arguments.at(position));
  for (size_t index = 0; index < macro->parameters.size(); ++index) {
    if (contains(names, macro->parameters[index]) && !contains(names, "sizeof")) return index;
  }
  return std::nullopt;
}

Examples::Examples(const facts::Facts& facts) : facts_(facts), clients_(facts.clients) {
  for (const facts::Macro& macro : facts.macros) {
    if (const std::optional<Wrapper> wrapper = as_wrapper(macro, facts)) wrappers_[macro.name] = *wrapper;
  }
  for (facts::Client& client : clients_) {
    std::set<std::string> called;
    for (facts::ClientCall& call : client.calls) {
      if (const auto wrapper = wrappers_.find(call.function); wrapper != wrappers_.end()) {
        call = unwrap(call, wrapper->second);
      }
      if (called.insert(call.function).second) ++popularity_[call.function];
      for (size_t i = 0; i < call.arguments.size(); ++i) ++arguments_[{call.function, i}][call.arguments[i]];
    }
  }
}

const Wrapper* Examples::wrapper_of(const std::string& function) const {
  for (const auto& [name, wrapper] : wrappers_) {
    if (wrapper.function != function) continue;
    std::vector<size_t> passed;
    bool checks_build = false;
    for (size_t position = 0; position < wrapper.arguments.size(); ++position) {
      if (const std::optional<size_t> index = wrapper.parameter_at(position)) passed.push_back(*index);
      const std::string argument = lower(wrapper.arguments[position]);
      checks_build |=
          !wrapper.parameter_at(position) && (has_text(argument, "sizeof") || has_text(argument, "version"));
    }
    if (checks_build && passed.size() == wrapper.macro->parameters.size() && std::ranges::is_sorted(passed))
      return &wrapper;
  }
  return nullptr;
}

Strings Examples::arguments(const std::string& function, size_t position) const {
  const auto counts = arguments_.find({function, position});
  if (counts == arguments_.end()) return {};
  Strings texts;
  for (const auto& [text, count] : counts->second) texts.push_back(text);
  std::ranges::stable_sort(texts, std::greater(),
                           [&](const std::string& text) { return counts->second.at(text); });
  return texts;
}

std::map<std::string, size_t> Examples::selectors(const std::string& function) const {
  const size_t named = facts_.find(function)->parameters.size();
  const auto is_address = [](const std::string& text) { return text.starts_with('&'); };
  std::map<std::string, size_t> found;
  for (const facts::Client& client : clients_) {
    for (const auto& [name, arguments, target, in_loop, test] : client.calls) {
      if (name == function && arguments.size() > named && facts_.constants.contains(arguments[named - 1]) &&
          std::all_of(arguments.begin() + named, arguments.end(), is_address))
        found[arguments[named - 1]] = arguments.size() - named;
    }
  }
  return found;
}

Strings Examples::constants_for(const std::string& field) const {
  Strings found;
  for (const facts::Client& client : clients_) {
    const auto value = client.assigned.find(field);
    if (value != client.assigned.end() && facts_.constants.contains(value->second))
      add_once(found, value->second);
  }
  return found;
}

bool Examples::precedes(const std::string& function, const Strings& others) const {
  return std::ranges::any_of(clients_, [&](const facts::Client& client) {
    return std::any_of(std::ranges::find(client.calls, function, &facts::ClientCall::function),
                       client.calls.end(),
                       [&](const facts::ClientCall& call) { return contains(others, call.function); });
  });
}

int Examples::popularity(const std::string& function) const {
  const auto count = popularity_.find(function);
  return count == popularity_.end() ? 0 : count->second;
}

}  // namespace lorimer::flow

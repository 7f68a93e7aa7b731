#include "learn/facts/cxx/lowering.h"

#include <utility>

#include "base/cxx_names.h"
#include "base/json.h"
#include "learn/facts/cxx/exceptions.h"
#include "learn/facts/cxx/implied.h"
#include "learn/facts/cxx/passing.h"

namespace lorimer::facts::cxx {
namespace {

/// In a vector of POSIX's, which its count follows. Both are passed as they are written, as a lambda is.
constexpr int kBuffers = 4;

/// As people write it, but for its parameters.
std::string name_of(const Callable& callable) {
  if (callable.way == Way::kFunction) return callable.callee;
  return callable.owner +
         "::" + (callable.way == Way::kConstructor ? member_name(callable.owner) : callable.callee);
}

std::string parameter_list(const Callable& callable) {
  Strings types;
  for (const CxxParameter& parameter : callable.parameters) types.push_back(parameter.type.declare());
  return "(" + join(types, ", ") + ")";
}

class Lowerer {
 public:
  explicit Lowerer(Model& model) : model_(model), facts_(model.facts), throwers_(throwers(facts_.code)) {
    for (const Callable& callable : model.callables) {
      ++overloads_[plain_name(name_of(callable))];
      const auto is_moved = [](const CxxParameter& one) { return one.type.reference == CxxType::kRight; };
      if (callable.is_instance && std::ranges::any_of(callable.parameters, is_moved))
        forwarding_.insert(callable.key);
      if (callable.way == Way::kMethod)
        (callable.constant ? constant_ : changing_).insert(name_of(callable) + parameter_list(callable));
    }
  }

  void lower_callables() {
    std::map<std::string, size_t> by_signature;
    for (const Callable& callable : model_.callables) {
      const std::string signature = name_of(callable) + parameter_list(callable);
      // Of two that differ in `const` alone, a harness calls the one that hands out more.
      if (callable.constant && changing_.contains(signature)) continue;
      std::optional<Function> function = lower(callable);
      if (!function) continue;
      // Instances for literals of each length are one function here.
      const std::string likeness = name_of(callable) + json_text(function->native->arguments);
      const auto [known, is_new] = by_signature.try_emplace(likeness, facts_.functions.size());
      indices_[signature] = known->second;
      if (!is_new) continue;
      facts_.functions.push_back(std::move(*function));
      signatures_.push_back(signature);
    }
  }

  /// Only one that needs them gets its parameters' types.
  void name_functions() {
    std::map<std::string, int> counts;
    for (const Function& function : facts_.functions) ++counts[function.name];
    for (size_t i = 0; i < signatures_.size(); ++i) {
      Function& function = facts_.functions[i];
      if (counts[function.name] > 1 || has_text(function.name, "operator")) function.name = signatures_[i];
      const std::string key = std::exchange(function.target, "");
      Code& node = facts_.code[key];
      // A pure virtual method has no body but those of its heirs.
      if (node.calls.empty() && node.branches == 0) add_overriders(key, node);
      if (function.name != key) facts_.code[function.name].calls = {key};
    }
  }

  void lower_clients() {
    for (const auto& [place, sites] : model_.clients) {
      Client client = {place};
      for (const Site& site : sites) {
        const Callable& callable = model_.callables[site.callable];
        const auto index = indices_.find(name_of(callable) + parameter_list(callable));
        if (index != indices_.end())
          client.calls.push_back(lower(site.call, facts_.functions[index->second]));
      }
      if (!client.calls.empty()) facts_.clients.push_back(std::move(client));
    }
  }

 private:
  void add_overriders(const std::string& key, Code& node) const {
    const std::string base = key.substr(0, key.rfind("::"));
    if (!model_.classes.contains(base) || model_.classes.at(base).pure.empty()) return;
    for (const auto& [other, unused] : facts_.code) {
      if (other != key && other.ends_with("::" + member_name(key))) node.may_call.insert(other);
    }
  }

  bool is_left_out(const Callable& callable) const {
    if (callable.owner.empty()) return false;
    const CxxClass& owner = model_.classes.at(callable.owner);
    const bool constructs = callable.way == Way::kConstructor;
    return !is_object({CxxType::kClass, callable.owner}, model_) || !owner.traits ||
           contains(model_.ancestry(callable.owner), "std::exception") ||
           (constructs && (!owner.pure.empty() || !owner.traits->destructible));
  }

  bool add_arguments(const Callable& callable, Function& function) const {
    for (auto declared = callable.parameters.begin(); declared != callable.parameters.end(); ++declared) {
      CxxParameter parameter = *declared;
      if (parameter.type.name == "iovec" && parameter.type.pointers == 1 &&
          declared + 1 != callable.parameters.end() && declared[1].type.kind == CxxType::kNumber) {
        append(function.native->arguments, {{Pass::kLambda, fmt::format("fuzz_buffers({})", kBuffers)},
                                            {Pass::kLambda, std::to_string(kBuffers)}});
        ++declared;
        continue;
      }
      if (parameter.name.empty() ||
          std::ranges::count(function.parameters, parameter.name, &Parameter::name) > 0)
        parameter.name = fmt::format("argument{}", function.parameters.size() + 1);
      std::optional<Passing> passing = passing_of(parameter, model_, callable.is_instance);
      // A default is a better guess than anything but a choice, an object of the project's or a lambda.
      const bool is_worth_giving =
          passing && (passing->argument.pass == Pass::kValue || passing->argument.pass == Pass::kLambda ||
                      passing->argument.addressed || is_object(parameter.type, model_));
      if (parameter.optional && !is_worth_giving) break;
      if (!passing) return false;
      // An object that is not constant would choose the template that takes anything.
      if (passing->argument.pass == Pass::kReferent && parameter.type.constant &&
          forwarding_.contains(callable.key))
        return false;
      if (const auto parts = model_.composites.find(parameter.usual); parts != model_.composites.end())
        passing->parameters.at(0).masked_with = parts->second;
      function.native->arguments.push_back(passing->argument);
      append(function.parameters, passing->parameters);
    }
    return true;
  }

  std::optional<Function> lower(const Callable& callable) const {
    const bool constructs = callable.way == Way::kConstructor;
    auto yield = constructs ? std::pair(Yield::kObject, pointer_to(callable.owner))
                            : yield_of(callable.result, model_);
    if (!yield || is_left_out(callable)) return std::nullopt;
    // Such an operator gives back the stream that it was given.
    if (callable.callee.ends_with("operator<<") || callable.callee.ends_with("operator>>"))
      yield = {Yield::kNothing, {"void"}};
    Function function = {.name = name_of(callable),
                         .header = callable.header,
                         .line = callable.line,
                         .result = yield->second,
                         .deprecated = callable.deprecated,
                         .doc = callable.doc,
                         .form = Form::kNative,
                         .target = callable.key};
    Native& native = function.native.emplace(
        Native{.way = callable.way,
               .callee = constructs ? callable.owner : callable.callee,
               .yield = yield->first,
               .overloaded = callable.is_instance || overloads_.at(plain_name(function.name)) > 1,
               .throws = !callable.never_throws && !facts_.cxx->exceptions.empty() && may_throw(callable)});
    if (native.completes()) function.result = {"bool"};
    if (callable.way == Way::kMethod) {
      add_object(callable.owner, callable.constant, function);
      if (constant_.contains(function.name + parameter_list(callable)))
        function.parameters[0].uses = {Use::kRead};
    }
    return add_arguments(callable, function) ? std::optional(function) : std::nullopt;
  }

  bool may_throw(const Callable& callable) const {
    const bool is_abstract = !callable.owner.empty() && !model_.classes.at(callable.owner).pure.empty();
    return throwers_.contains(callable.key) || (is_abstract && !facts_.code.contains(callable.key));
  }

  static ClientCall lower(const ClientCall& written, const Function& function) {
    ClientCall call = {.function = function.name, .target = written.target, .in_loop = written.in_loop};
    const std::vector<Argument>& arguments = function.native->arguments;
    for (size_t i = 0; i < std::min(arguments.size(), written.arguments.size()); ++i) {
      const std::string& text = written.arguments[i];
      if (arguments[i].width() > 0) call.arguments.push_back(text.empty() ? arguments[i].usual : text);
      if (arguments[i].width() > 1) call.arguments.emplace_back();
    }
    return call;
  }

  Model& model_;
  Facts& facts_;
  const std::set<std::string> throwers_;
  std::map<std::string, int> overloads_;
  /// The keys of templates that take an rvalue.
  std::set<std::string> forwarding_;
  /// The signatures of the constant methods, and of the others.
  std::set<std::string> constant_;
  std::set<std::string> changing_;
  /// Of each function so far, and the way back.
  Strings signatures_;
  std::map<std::string, size_t> indices_;
};

}  // namespace

Facts lowered(Model model) {
  Lowerer lowerer(model);
  lowerer.lower_callables();
  lowerer.name_functions();
  lowerer.lower_clients();
  add_implied_functions(model);
  return std::move(model.facts);
}

}  // namespace lorimer::facts::cxx

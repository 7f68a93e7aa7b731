#include "learn/contracts/natives.h"

#include "learn/contracts/choices.h"

namespace lorimer::contracts {
namespace {

using facts::Pass;
using facts::Way;
using facts::Yield;
using program::number;

/// Empty if a harness cannot destroy one.
std::string destructor_of(const Api& api, const std::string& kind) {
  const auto found = std::ranges::find_if(api.facts.functions, [&](const facts::Function& function) {
    return function.native && function.native->way == Way::kDestructor &&
           api.kind_of(function.parameters[0].type) == kind;
  });
  return found == api.facts.functions.end() ? "" : found->name;
}

void settle_result(const Api& api, const facts::Function& function, Contract& contract) {
  const Yield yield = function.native.value().yield;
  const std::string kind = api.kind_of(function.result);
  if (kind.empty()) return;
  if (yield == Yield::kValue) {
    std::erase_if(contract.result.hypotheses, [](const Hypothesis& one) { return one.releaser == "free"; });
    return;
  }
  Hypothesis made = {.shape = Shape::kProduct,
                     .source = Source::kDeclaration,
                     .evidence = "is a " + api.facts.types.display_name(kind),
                     .kind = kind,
                     .sure = true};
  if (yield != Yield::kReference && yield != Yield::kShared) made.releaser = destructor_of(api, kind);
  if (!made.releaser.empty()) made.ownership = Ownership::kOwned;
  contract.result = {{made}};
  contract.success.hypotheses.resize(1);
}

/// A string holds bytes that its own length counts, or text, which may be a path.
void settle_bytes(Pass pass, const std::string& size, Hypotheses& all) {
  std::erase_if(all, [&](const Hypothesis& one) {
    const bool is_counted = one.shape == Shape::kInput && one.length == size;
    const bool is_text = one.shape == Shape::kChoice || one.shape == Shape::kPath;
    return !is_counted && !(is_text && !one.is_null() && (pass == Pass::kString || pass == Pass::kView));
  });
  const auto counted = std::ranges::find(all, Shape::kInput, &Hypothesis::shape);
  if (counted != all.end()) counted->sure = true;
}

/// Where overloads take both whole and real numbers, the number is data, and no size or index.
bool takes_any_number(const Api& api, const facts::Function& function, size_t position) {
  std::set<facts::Shape::Base> taken;
  for (const facts::Function& other : api.facts.functions) {
    if (other.native && other.native->callee == function.native.value().callee &&
        position < other.parameters.size() && other.parameters[position].type.stars.empty() &&
        other.parameters[position].type.base != "bool" &&
        (position == 0 || other.parameters[0].type.base == function.parameters[0].type.base))
      taken.insert(api.shape(other.parameters[position].type).base);
  }
  return taken.contains(facts::Shape::kInteger) && taken.contains(facts::Shape::kReal);
}

void settle_number(const Api& api, const facts::Function& function, const facts::Argument& argument,
                   size_t position, Hypotheses& all) {
  const facts::Type& type = function.parameters[position].type;
  const Expression usual = constant_in(api, argument.usual);
  const bool is_real = api.shape(type).is(facts::Shape::kReal);
  if (usual && is_query(api, function) && type.declare() == function.result.declare()) {
    all.insert(all.begin(), choice(usual, Source::kDeclaration, "is the result to fall back on", true));
  } else if ((is_real || api.shape(type).is(facts::Shape::kInteger)) && type.base != "bool" &&
             takes_any_number(api, function, position)) {
    all.insert(all.begin(),
               choice(program::call(is_real ? "fuzz_any_real" : "fuzz_any_integer"), Source::kDeclaration,
                      "is data, since overloads take every type of number"));
  }
}

}  // namespace

bool overwrites(const Api& api, const std::string& way_in, const std::string& kind) {
  const facts::Function& function = api.function(way_in);
  return function.native && api.kind_of(function.result).empty() &&
         std::any_of(function.parameters.begin() + 1, function.parameters.end(),
                     [&](const facts::Parameter& one) {
                       return one.is(facts::Use::kWritten) && api.kind_of(one.type) == kind;
                     });
}

Strings with_bases(const Api& api, const std::string& kind) {
  Strings kinds = {kind};
  for (const facts::Function& function : api.facts.functions) {
    if (is_conversion(function) && api.kind_of(function.parameters[0].type) == kind)
      append(kinds, with_bases(api, api.kind_of(function.result)));
  }
  return kinds;
}

void heed_declaration(const Api& api, const facts::Function& function, Contract& contract) {
  const facts::Native& native = function.native.value();
  settle_result(api, function, contract);
  const auto is = [](const char* sign) { return program::apply(program::variable("$"), sign, number(0)); };
  if (function.result.declare() == "bool") {
    contract.success = {
        {choice(is("!="), Source::kDeclaration, native.completes() ? "nothing is thrown" : "it is true")}};
    if (!native.completes())
      append(contract.success.hypotheses, {choice({}, Source::kGuess, "its result does not tell"),
                                           choice(is("=="), Source::kGuess, "it is false")});
  }
  size_t index = 0;
  for (const facts::Argument& argument : native.arguments) {
    const size_t first = std::exchange(index, index + argument.width());
    if (argument.width() == 0) continue;
    Hypotheses& all = contract.parameters[first].hypotheses;
    const std::string kind = api.kind_of(function.parameters[first].type);
    if (argument.width() == 2) {
      const std::string& size = function.parameters[first + 1].name;
      settle_bytes(argument.pass, size, all);
      if (all.empty())
        all = {{.shape = Shape::kInput,
                .source = Source::kDeclaration,
                .evidence = "holds bytes",
                .length = size,
                .sure = true}};
      // Beside the document, a string is mostly a name that the clients know.
      std::stable_partition(all.begin(), all.end(),
                            [](const Hypothesis& one) { return one.shape == Shape::kChoice; });
      contract.parameters[first + 1] = {
          {choice(number(-1), Source::kDeclaration, "is the string's own", true)}};
      const auto opening = std::ranges::find(contract.openings, first, &Opening::parameter);
      if (opening != contract.openings.end()) settle_bytes(argument.pass, size, opening->claim.hypotheses);
    } else if (!kind.empty() && argument.pass != Pass::kValue &&
               function.parameters[first].type.stars == "*") {
      all = {{.shape = Shape::kHandle,
              .source = Source::kDeclaration,
              .evidence = "is a " + api.facts.types.display_name(kind),
              .kind = kind,
              .ownership = argument.pass == Pass::kOwner ? Ownership::kConsumed : Ownership::kBorrowed,
              .sure = true}};
    } else if (native.way == Way::kItem) {
      all = {choice(program::variable("#turn"), Source::kDeclaration, "counts the items", true)};
    } else if (argument.usual.starts_with('"')) {
      // Such text is a setting, as an indent is, and may be repeated for every item of the document.
      std::erase_if(all, [](const Hypothesis& one) { return mentions(one.value, "fuzz_second"); });
    } else if (function.parameters[first].type.stars.empty()) {
      settle_number(api, function, argument, first, all);
    }
  }
  std::erase_if(contract.openings, [](const Opening& opening) { return opening.claim.hypotheses.empty(); });
}

}  // namespace lorimer::contracts

#include "learn/contracts/proposal.h"

#include "learn/contracts/allocators.h"
#include "learn/contracts/application.h"
#include "learn/contracts/contents.h"
#include "learn/contracts/hazards.h"
#include "learn/contracts/hints.h"
#include "learn/contracts/lexicon.h"
#include "learn/contracts/natives.h"
#include "learn/contracts/outcomes.h"
#include "learn/contracts/ownership.h"
#include "learn/contracts/spans.h"
#include "learn/contracts/structures.h"

namespace lorimer::contracts {
namespace {

using facts::Use;
using program::call;
using program::number;
using Base = facts::Shape;

constexpr size_t kMostOutputsOfAGetter = 4;

Hypotheses bytes_from(const Api& api, const facts::Function& function, const facts::Type& type,
                      const facts::Origins& origins) {
  const Base shape = api.shape(type);
  Hypothesis bytes = {.shape = Shape::kBytes, .evidence = "gets bytes", .sure = true};
  Hypotheses all = owned_or_lent(api, function, bytes, origins, false);
  const bool counted = std::ranges::any_of(
      function.parameters, [&](const auto& one) { return api.shape(one.type).is(Base::kInteger, 1); });
  if (shape.base != Base::kByte || !shape.is_signed || counted) return all;
  bytes.evidence = "gets text";
  bytes.spare = 1;
  Hypotheses texts = owned_or_lent(api, function, bytes, origins, false);
  texts.insert(texts.begin() + std::min<size_t>(texts.size(), 3), all.begin(), all.end());
  return texts;
}

Hypotheses pointers_for(const Api& api, const facts::Function& function, const Place& place) {
  const bool is_one = !place.is(Use::kIndexed) || (place.is_ever_one_variable() && place.output.allocated);
  if (place.shape.pointers == 2 && place.is(Use::kWritten) && is_one)
    return bytes_from(api, function, place.type, place.output);
  if (place.shape.pointers != 2 || place.shape.base == Base::kFile || place.shape.constant) return {};
  return {{.shape = Shape::kOutput, .evidence = "is an array of one row, and nothing tells how long"}};
}

Hypotheses hypotheses_for(const Api& api, const facts::Function& function, const Places& places,
                          size_t position) {
  const Place& place = places[position];
  if (place.shape.pointers == 0 && !place.shape.is_object()) return numbers_for(api, place);
  if (place.shape.base == Base::kFunction) return callbacks_for(api, place);
  Hypotheses all = place.shape.is_object() ? objects_for(api, function, place, position)
                   : is_buffer(place) || place.shape.is(Base::kFile, 1) ? data_for(api, places, position)
                                                                        : pointers_for(api, function, place);
  if (place.shape.pointers == 0) {
    if (all.empty())
      all.push_back(
          {.shape = Shape::kStructure, .evidence = "is a structure of zeros", .kind = place.shape.name});
    return all;
  }
  if (place.shape.pointers == 2 && position > 0 && api.usage.is_complaint(place.shape.name)) {
    const bool may_be_null = !place.nonnull && (place.is(Use::kTested) || !place.is(Use::kWritten));
    all.insert(may_be_null ? all.begin() : all.end(),
               choice(program::null(), Source::kFlow, "would get a report of the error", may_be_null));
    return all;
  }
  const bool witnessed = place.is_ever_null();
  const Hypothesis null =
      choice(program::null(), witnessed ? Source::kClient : Source::kGuess, "may be NULL", witnessed);
  // What may be left out is mostly worth giving, unless it takes an object or memory of the caller's own.
  const bool dear =
      !all.empty() && (all[0].shape == Shape::kHandle || mentions(all[0].value, "fuzz_zeroed") ||
                       (place.shape.is(Base::kVoid, 1) && all[0].shape == Shape::kOutput && !all[0].value &&
                        all[0].length.empty()));
  const bool rare = std::ranges::count(place.traced, traces::Kind::kNull, &traces::Value::kind) * 2 >
                    std::ssize(place.traced);
  // In a call that sets an object up, other data would keep it off the main path.
  const bool unheard_of = position > 1 && is_buffer(place) && place.is(Use::kTested) &&
                          !place.is(Use::kWritten) && !place.traced.empty() && place.is_always_null();
  const bool lone =
      place.shape.is_object() && api.kind_of(function.result).empty() &&
      std::ranges::count_if(places, [](const Place& one) { return one.shape.pointers > 0; }) == 1;
  const bool parent = !all.empty() && all[0].kind == api.kind_of(function.result) && place.is(Use::kTested) &&
                      !api.usage.is_used(function.name);
  if (!place.nonnull || all.empty())
    all.insert(
        unheard_of || (dear && !lone && (place.is_always_null() || rare || parent)) ? all.begin() : all.end(),
        null);
  // Its absence is one more setting.
  if (all[0].shape == Shape::kStructure && witnessed && !place.nonnull && !function.native) {
    Hypothesis optional = all[0];
    optional.value = call("fuzz_flag");
    optional.evidence += ", or is NULL";
    all.insert(all.begin(), optional);
  }
  if (place.shape.is(Base::kOpaque, 1) && !place.is(Use::kRead) && !place.is(Use::kWritten))
    all.push_back(choice(call("fuzz_zeroed", {number(256)}), Source::kGuess, "is the caller's own"));
  if (const auto allocator = limited_allocator(api, function, place)) all.insert(all.begin(), *allocator);
  return all;
}

Hypotheses results_for(const Api& api, const facts::Function& function) {
  const Base shape = api.shape(function.result);
  const Hypothesis plain = choice({}, Source::kDeclaration, "", true);
  const bool echoes =
      !function.returns.parameters.empty() && !function.returns.allocated && shape.pointers > 0;
  // A releaser may return NULL, for its caller to store.
  const bool clears = !function.returns.allocated && !function.returns.borrowed &&
                      function.parameters.size() == 1 && shape.is_object() &&
                      api.kind_of(function.parameters[0].type) == shape.name && frees(api, function, 0);
  if (echoes || clears || shape.name == kJumpBuffer || shape.base == Base::kFunction ||
      shape.base == Base::kFile)
    return {plain};
  if (shape.is_object() && shape.pointers < 2) {
    const Hypothesis made = {.shape = Shape::kProduct,
                             .evidence = "is a " + api.facts.types.display_name(shape.name),
                             .kind = shape.name,
                             .sure = true};
    Hypotheses all = owned_or_lent(api, function, made, function.returns, false);
    if (is_accessor(function.name)) all.resize(1);
    const std::optional<Hypothesis> contents =
        shape.pointers == 1 ? contents_of(api, function) : std::nullopt;
    if (!contents) return all;
    Hypotheses read = all;
    for (Hypothesis& one : read) {
      one.parts = {*contents};
      one.evidence +=
          fmt::format(", whose fields gave the size of `{}` in every recorded call", contents->name);
    }
    append(read, all);
    return read;
  }
  return shape.pointers > 0 ? bytes_from(api, function, function.result, function.returns)
                            : Hypotheses{plain};
}

bool is_among_largest(const Api& api, const std::string& function) {
  return std::ranges::none_of(api.functions(), [&](const facts::Function* other) {
    return api.reach(other->name) > 4 * api.reach(function);
  });
}

/// Items without a length or a terminator, that one of the library's largest functions reads.
bool is_frame(const Api& api, const Place& place) {
  return is_buffer(place) && place.shape.base != Base::kEnum && place.is(Use::kRead) &&
         place.is(Use::kIndexed) && !place.is(Use::kWritten) && is_among_largest(api, place.owner);
}

/// The facts take a pointer for written once it has passed through memory that is. Unless a recording shows
/// otherwise, an experiment must tell.
bool may_carry_document(const Api& api, const Place& place) {
  const auto is_librarys = [](const traces::Value& value) {
    return value.kind == traces::Kind::kLibraryHeap;
  };
  if (place.shape.is(Base::kVoid, 1) && !place.is(Use::kIndexed) && !place.member_uses.empty() &&
      std::ranges::any_of(place.traced, is_librarys))
    return false;
  if (!is_buffer(place) || is_read(place) || place.examined > 0) return true;
  if (place.shape.is(Base::kByte, 1) && (place.is(Use::kStored) || place.is(Use::kOpened))) return true;
  return place.shape.is_bytes() && place.is(Use::kRead) && place.traced.empty() &&
         is_among_largest(api, place.owner);
}

std::vector<Opening> openings_of(const Api& api, const Places& places, const Contract& contract) {
  std::vector<Opening> openings;
  std::vector<Opening> labels;
  for (size_t i = 0; i < places.size(); ++i) {
    const Place& place = places[i];
    Hypotheses all = place.shape.base == Base::kFunction ? readers_for(api, place)
                     : place.shape.is_object() ? carriers_for(api, place, contract.parameters[i].hypotheses)
                     : may_carry_document(api, place) ? inputs_for(api, places, i)
                                                      : Hypotheses();
    std::erase_if(all, [](const Hypothesis& one) {
      return one.value.form == program::Form::kNumber && one.shape == Shape::kInput;
    });
    // No number beside it may be its length: one may count what comes out.
    const auto is_sure_input = [](const Hypothesis& one) { return one.shape == Shape::kInput && one.sure; };
    const auto is_guessed_input = [](const Hypothesis& one) {
      return one.shape == Shape::kInput && one.source == Source::kGuess;
    };
    if (is_frame(api, place) &&
        (std::ranges::none_of(all, is_sure_input) || std::ranges::any_of(all, is_guessed_input)))
      all.insert(std::ranges::find(all, Source::kGuess, &Hypothesis::source), frame());
    for (Hypothesis& one : all) one.document = true;
    // What clients only ever set to a letter or two is a mode.
    const Expressions literals = literals_for(api, place);
    const bool is_mode =
        !literals.empty() && places.size() > 1 &&
        std::ranges::all_of(literals, [](const Expression& one) { return one.name.size() < 4; }) &&
        std::ranges::all_of(place.traced, [](const traces::Value& value) {
          return value.text.size() < 8 && value.extent < 32;
        });
    const bool is_label = place.shape.is(Base::kByte, 1) && !all.empty() && all[0].spare > 0 &&
                          (is_mode || says(place.name, "fixed"));
    if (!all.empty() && !place.is_always_null() && !(is_label && says(place.name, "fixed")))
      (is_label ? labels : openings).push_back({i, {all}});
  }
  return openings.empty() ? labels : openings;
}

/// A printf gets one string. A getter gets the selectors with which clients pass nothing but addresses.
void complete_variadic(const Api& api, const facts::Function& function, Contract& contract) {
  if (function.parameters.back().is(Use::kFormat)) {
    contract.further = {call("fuzz_text", {program::variable("fuzz_second")})};
    return;
  }
  Expressions selectors;
  const size_t fixed = function.parameters.size();
  for (const facts::ClientCall* site : api.usage.sites(function.name)) {
    const Strings& all = site->arguments;
    if (all.size() <= fixed || all.size() > fixed + kMostOutputsOfAGetter) continue;
    const Expression selector = constant_in(api, all[fixed - 1]);
    if (selector &&
        std::all_of(all.begin() + fixed, all.end(), [](const auto& text) { return text.starts_with('&'); }))
      selectors.push_back(selector);
  }
  if (selectors.empty()) {
    contract.excluded = "the types of its further arguments depend on the earlier ones";
    return;
  }
  contract.parameters.back() = {{choice(one_of(selectors), Source::kClient, "clients ask for these", true)}};
  contract.further.assign(kMostOutputsOfAGetter, call("fuzz_zeroed", {number(64)}));
}

/// Bytes that no sibling counts may be counted by the structure before them, as a packet is by its header.
void pair_with_headers(const Api& api, const Places& places, Contract& contract) {
  for (size_t i = 1; i < places.size(); ++i) {
    const Place& header = places[i - 1];
    Hypotheses& bytes = contract.parameters[i].hypotheses;
    if (!header.shape.is(Base::kStructure, 1) || !header.shape.constant || !places[i].shape.is_bytes() ||
        !places[i].shape.constant || !bytes[0].is_null())
      continue;
    Hypothesis counting = {.shape = Shape::kStructure,
                           .evidence = fmt::format("tells the length of `{}`", places[i].name),
                           .kind = header.shape.name};
    for (const Place& field : api.fields_of(header)) {
      if (field.shape.is(Base::kInteger) && says(field.name, "length"))
        counting.parts.push_back(
            {.value = program::field(program::variable("fuzz_second"), "size"), .name = field.name});
    }
    if (counting.parts.empty()) continue;
    Hypotheses& headers = contract.parameters[i - 1].hypotheses;
    headers.insert(headers.begin(), counting);
    bytes.insert(bytes.begin(), {.shape = Shape::kInput,
                                 .evidence = fmt::format("is read, as far as `{}` says", header.name)});
  }
}

/// A number that is always the size of the structure before it is written so.
void spell_sizes(const Api& api, const Places& places, Contract& contract) {
  for (size_t i = 1; i < places.size(); ++i) {
    Hypothesis& size = contract.parameters[i].hypotheses[0];
    if (!places[i - 1].shape.is(Base::kStructure, 1) || size.value.form != program::Form::kNumber ||
        !size.value.name.empty())
      continue;
    const facts::Type structure = api.facts.types.pointee(places[i - 1].type);
    if (size.value.number > 1 && size.value.number == api.facts.types.size_of(structure))
      size.value = {.form = program::Form::kSizeOf, .type = structure};
  }
}

/// Beside an allocator that is a parameter by itself, which nothing here supplies, a callback that is handed
/// memory must release it.
void leave_allocators_out(const Api& api, const Places& places, Contract& contract) {
  for (size_t i = 1; i < places.size(); ++i) {
    const auto& allocator = places[i - 1].shape.signature;
    const auto& other = places[i].shape.signature;
    if (!allocator || !other || !api.is_memory(allocator->result()) || other->parameters.empty() ||
        !api.is_memory(other->parameters.back().type))
      continue;
    std::erase_if(contract.parameters[i].hypotheses, [](const Hypothesis& one) { return !one.is_null(); });
  }
}

Contract contract_for(const Api& api, const facts::Function& function, const Hazards& hazards) {
  Contract contract = {.function = function.name,
                       .result = {results_for(api, function)},
                       .success = {successes_for(api, function)},
                       .preconditions = preconditions_of(api, function),
                       .fatal = fatal_result_of(api, function),
                       .excluded = hazards.against(function)};
  const Places places = api.parameters_of(function);
  for (size_t i = 0; i < places.size(); ++i)
    contract.parameters.push_back({hypotheses_for(api, function, places, i)});
  pair_with_headers(api, places, contract);
  spell_sizes(api, places, contract);
  leave_allocators_out(api, places, contract);
  contract.openings = openings_of(api, places, contract);
  pair_with_ends(places, function.native.has_value(), contract);
  if (function.native) heed_declaration(api, function, contract);
  if (function.variadic && !places.empty() && contract.excluded.empty())
    complete_variadic(api, function, contract);
  if (api.project.application && function.name == "main") describe_main(api, contract);
  return contract;
}

/// Where nothing is thought to make a structure, the functions that fill it without looking at it may.
void promote_initialisers(const Api& api, Contracts& contracts) {
  std::set<std::string> made;
  for (const auto& [name, contract] : contracts) {
    for (const Hypothesis* product :
         is_accessor(name) ? std::vector<const Hypothesis*>() : contract.standing(Shape::kProduct))
      made.insert(product->kind);
  }
  for (auto& [name, contract] : contracts) {
    for (size_t i = 0; i < contract.parameters.size() && !is_accessor(name); ++i) {
      Hypotheses& all = contract.parameters[i].hypotheses;
      const auto product = std::ranges::find(all, Shape::kProduct, &Hypothesis::shape);
      if (product != all.end() && !made.contains(product->kind) &&
          !api.function(name).parameters[i].is(Use::kRead))
        std::stable_partition(all.begin(), all.end(),
                              [](const Hypothesis& one) { return one.shape == Shape::kProduct; });
    }
  }
}

}  // namespace

Contracts propose(const Api& api) {
  const Hazards hazards(api);
  Contracts contracts;
  for (const facts::Function* function : api.functions())
    contracts[function->name] = contract_for(api, *function, hazards);
  promote_initialisers(api, contracts);
  apply_hints(api, contracts);
  return contracts;
}

std::set<std::string> releasers_in(const Api& api, const Contracts& contracts) {
  std::set<std::string> names;
  for (const auto& [name, contract] : contracts) {
    for (const Shape shape : {Shape::kProduct, Shape::kBytes}) {
      for (const Hypothesis* made : contract.standing(shape)) {
        if (api.find(made->releaser) != nullptr && (contract.settled || made->source <= Source::kClient))
          names.insert(made->releaser);
      }
    }
    const facts::Function& function = api.function(name);
    if (function.parameters.size() == 1 && frees(api, function, 0) &&
        contract.standing(Shape::kProduct).empty())
      names.insert(name);
  }
  return names;
}

}  // namespace lorimer::contracts

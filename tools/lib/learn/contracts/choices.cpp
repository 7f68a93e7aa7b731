#include "learn/contracts/choices.h"

#include <bit>

#include "base/cxx_names.h"
#include "learn/contracts/lexicon.h"

namespace lorimer::contracts {
namespace {

using facts::Use;
using program::call;
using program::Form;
using program::number;

/// A client's larger number is mostly a size of its own, which the trailer should not pass around.
constexpr long kLargestPlainNumber = 1 << 16;
constexpr size_t kMostPlainNumbers = 5;
constexpr size_t kMostLiterals = 6;
constexpr size_t kLongestLiteral = 40;
constexpr long kWidestRange = 64;

template <class T>
std::vector<T> commonest_first(const std::vector<T>& seen) {
  std::vector<T> distinct;
  std::map<T, int> counts;
  for (const T& value : seen) {
    if (counts[value]++ == 0) distinct.push_back(value);
  }
  std::ranges::stable_sort(distinct, std::greater(), [&](const T& value) { return counts[value]; });
  return distinct;
}

Expressions constants(const Api& api, const Strings& names) {
  Expressions found;
  for (const std::string& name : names) {
    const Expression value = constant_in(api, name);
    if (value && !says(name, "disruptive")) found.push_back(value);
  }
  return found;
}

bool is_bit(const Expression& value) {
  return std::has_single_bit(static_cast<unsigned long>(value.number));
}

/// Bits, and perhaps a few names for several of them. No run of consecutive numbers has that many bits.
bool is_word_of_flags(const Expressions& members) {
  const long bits = std::ranges::count_if(members, is_bit);
  const long others = std::ssize(members) - bits - std::ranges::count(members, 0, &Expression::number);
  return bits > 2 && others <= (bits - 2) / 2;
}

/// Whether three or more names begin with the same word, and only the last does not. That one counts the
/// others.
bool ends_in_a_stranger(const Strings& names) {
  const auto first_word = [](const std::string& name) {
    const Strings words = words_of(member_name(name));
    return words.empty() ? name : words[0];
  };
  return names.size() > 3 &&
         std::ranges::count(names, first_word(names[0]), first_word) + 1 == std::ssize(names) &&
         first_word(names.back()) != first_word(names[0]);
}

Strings enumerators(const Api& api, const Place& place) {
  const auto known = api.facts.types.enums.find(place.shape.name);
  Strings names = known == api.facts.types.enums.end() ? Strings() : known->second;
  if (names.size() > 2 && (says(words_of(names.back()).back(), "sentinel") || ends_in_a_stranger(names)))
    names.pop_back();
  const auto is_reserved = [](const std::string& name) { return name.starts_with('_'); };
  if (!std::ranges::all_of(names, is_reserved)) std::erase_if(names, is_reserved);
  return names;
}

/// The constants that the header lists together with most of these.
Strings relatives(const Api& api, const Strings& names) {
  const auto share = [&](const Strings& family) {
    return std::ranges::count_if(names, [&](const std::string& name) { return contains(family, name); });
  };
  const auto best = std::ranges::max_element(api.facts.families, {}, share);
  return best == api.facts.families.end() || share(*best) == 0 ? Strings() : *best;
}

Strings names_written(const Api& api, const Place& place) {
  Strings names;
  for (const std::string& text : place.written) {
    for (const std::string& name : facts::identifiers_in(text)) {
      if (api.facts.constants.contains(name)) add_once(names, name);
    }
  }
  return names;
}

Expressions flags_of(const Api& api, const Place& place) {
  const Strings listed = enumerators(api, place);
  Strings names = place.masked_with;
  const bool joined =
      std::ranges::any_of(place.written, [](const auto& text) { return has_text(text, "|"); });
  if (joined) append(names, names_written(api, place));
  const Expressions members = constants(api, listed);
  if (is_word_of_flags(members) ||
      (!listed.empty() && !names.empty() && std::ranges::all_of(members, is_bit)))
    names = listed;
  Expressions flags = constants(api, names);
  // A family of nothing but bits is one word of flags, also where the facts lose sight of some.
  if (const Expressions family = constants(api, relatives(api, names));
      std::ranges::all_of(family, [](const auto& one) { return one.number == 0 || is_bit(one); }))
    append(flags, family);
  std::erase_if(flags, [](const Expression& flag) { return !is_bit(flag); });
  if (flags.empty() || (!listed.empty() && names != listed)) return {};
  const Expression distinct = one_of(flags);
  return distinct.form == Form::kOneOf ? distinct.operands : Expressions{distinct};
}

/// Mutations die at a checksum, so there the usual value is the one that lets most through.
void put_lenient_first(const Place& place, Expressions& values) {
  if (!says(place.owner, "checksum")) return;
  std::ranges::stable_sort(values, std::greater(), [](const Expression& value) {
    return std::ranges::count_if(words_of(value.name),
                                 [](const auto& word) { return says(word, "lenient"); });
  });
}

/// Tests also give a constructor what it must refuse. Those values are no example to follow.
std::vector<traces::Value> fruitful_values(const Api& api, const Place& place) {
  const facts::Function* owner = api.find(place.owner);
  const auto is_object = [&](const facts::Parameter& one) { return !api.kind_of(one.type).empty(); };
  const std::vector<traces::Call>& calls = api.usage.calls(place.owner);
  if (owner == nullptr || api.kind_of(owner->result).empty() ||
      std::ranges::any_of(owner->parameters, is_object) || calls.size() != place.traced.size())
    return place.traced;
  std::vector<traces::Value> values;
  for (size_t i = 0; i < calls.size(); ++i) {
    if (calls[i].result.kind != traces::Kind::kNull) values.push_back(place.traced[i]);
  }
  return values.empty() ? place.traced : values;
}

bool counts_turns(const std::vector<traces::Value>& values) {
  for (size_t i = 2; i < values.size(); ++i) {
    const auto at = [&](size_t back) { return values[i - back].number; };
    if (at(2) == 0 && at(1) == 1 && at(0) == 2) return true;
  }
  return false;
}

Hypothesis range_for(const Place& place, const Expressions& passed) {
  const long least = place.is(Use::kDivisor) || place.is(Use::kAllocationSize) ? 1 : 0;
  const bool is_inert = least == 0 && !place.is(Use::kOffset) && !passed.empty();
  if (place.bounds.empty() || *place.bounds.rbegin() < 2) {
    const Expression first = passed.empty() ? number(least == 0 ? 0 : 8) : passed[0];
    return choice(call("fuzz_number", {first, number(least), number(8)}), Source::kGuess, "a small number",
                  is_inert);
  }
  const long lowest = *place.bounds.begin();
  const bool checks_sign = lowest <= 1 && place.shape.is_signed && !place.is(Use::kOffset) && least == 0;
  const long highest = std::clamp(*place.bounds.rbegin(), 3L, kWidestRange - 1) + 1;
  const Expression first = !passed.empty() ? passed[0] : number(std::clamp(lowest, least, highest));
  return choice(call("fuzz_number",
                     {first, number(checks_sign ? std::clamp(lowest, -16L, -1L) : least), number(highest)}),
                Source::kFlow, "the library compares it with limits");
}

/// All that it may take.
Hypothesis widest(const Api& api, const Place& place, const Expressions& passed) {
  Expressions values = passed;
  if (const Expressions flags = flags_of(api, place); !flags.empty()) {
    if (!values.empty() && values[0].number == 0) values.clear();
    values.resize(std::min<size_t>(values.size(), 2));
    values.push_back({Form::kAnyOf, "", flags});
    return choice(one_of(values), Source::kFlow, "the library tests its bits", true);
  }
  if (const Expressions listed = constants(api, enumerators(api, place)); !listed.empty()) {
    // With one order after the default, the calls of a harness can share the list.
    if (api.facts.cxx) values.resize(std::min<size_t>(values.size(), 1));
    if (listed.size() == 1) values.push_back(number(0));
    append(values, listed);
    put_lenient_first(place, values);
    return choice(one_of(values), Source::kDeclaration, "its type lists its values", true);
  }
  if (api.facts.types.size_of(place.type) == 1 && place.shape.base == facts::Shape::kInteger &&
      (passed.empty() || api.facts.cxx)) {
    const bool is_mostly_set = !passed.empty() && passed[0].number != 0;
    return choice(is_mostly_set ? program::negation(call("fuzz_flag")) : call("fuzz_flag"),
                  Source::kDeclaration, "it is a truth value", true);
  }
  Strings named = names_written(api, place);
  append(named, place.equal_to);
  Expressions known = constants(api, named);
  // Where the library compares it with few constants, it may look the others up in a table.
  const Strings family = place.equal_to.size() < 3 ? relatives(api, named) : Strings();
  const auto members =
      std::ranges::count_if(family, [&](const std::string& name) { return contains(named, name); });
  for (const Expression& relative : constants(api, family)) {
    if (members > 1 || likeness(relative.name, named[0]) > 1) known.push_back(relative);
  }
  if (known.size() > 2 || (known.size() == 2 && known[0].number != known[1].number)) {
    append(values, known);
    put_lenient_first(place, values);
    return choice(one_of(values), Source::kFlow, "it is one of a family of constants",
                  place.equal_to.size() > 2 || members > 1);
  }
  Hypothesis range = range_for(place, passed);
  if (passed.size() > 1 &&
      std::ranges::any_of(passed, [](const auto& one) { return one.number > kWidestRange; })) {
    values.push_back(range.value);
    range.value = one_of(values);
  }
  return range;
}

}  // namespace

Hypothesis choice(Expression value, Source source, std::string evidence, bool sure) {
  return {.source = source, .evidence = std::move(evidence), .value = std::move(value), .sure = sure};
}

Expression constant_in(const Api& api, const std::string& text) {
  const std::optional<long> value = api.facts.value_of(text);
  return value ? number(*value, api.facts.constants.contains(text) ? text : "") : Expression();
}

Expressions clients_numbers(const Api& api, const Place& place) {
  Expressions spelt = constants(api, place.written);
  std::vector<long> seen;
  for (const Expression& value : spelt) seen.push_back(value.number);
  for (const traces::Value& value : fruitful_values(api, place)) {
    if (value.kind == traces::Kind::kNumber) seen.push_back(value.number);
  }
  append(spelt, constants(api, enumerators(api, place)));
  append(spelt, constants(api, place.equal_to));
  std::ranges::stable_sort(spelt, {}, [](const Expression& value) { return value.name.empty(); });
  Expressions found;
  size_t plain = 0;
  for (const long value : commonest_first(seen)) {
    const auto named = std::ranges::find(spelt, value, &Expression::number);
    if (named != spelt.end() && !named->name.empty()) {
      found.push_back(*named);
    } else if (std::labs(value) <= kLargestPlainNumber && plain++ < kMostPlainNumbers) {
      found.push_back(number(value));
    }
  }
  return found;
}

Hypotheses numbers_for(const Api& api, const Place& place) {
  if (place.shape.base == facts::Shape::kReal)
    return {choice(call("fuzz_real"), Source::kGuess, "a real number"),
            choice(number(1), Source::kGuess, "1")};
  // Any other number might be a descriptor of the fuzzer's own.
  if (place.is(Use::kStreamRead) || place.is(Use::kStreamWritten))
    return {
        {.shape = Shape::kDescriptor, .source = Source::kFlow, .evidence = "is a descriptor", .sure = true},
        choice(number(-1), Source::kFlow, "is no descriptor")};
  const Expressions passed = clients_numbers(api, place);
  const Source seen = place.traced.empty() ? Source::kClient : Source::kTrace;
  Hypotheses all;
  if (counts_turns(fruitful_values(api, place)))
    all.push_back(choice(program::variable("#turn"), seen, "clients count it up", true));
  if (says(place.owner, "limit") && (says(place.name, "length") || says(place.name, "side")) &&
      place.equal_to.empty())
    all.push_back(choice(number(says(place.name, "side") ? 2048 : 1 << 24), Source::kName,
                         "is a limit on the work", true));
  const bool is_a_size =
      passed.size() == 1 &&
      std::ranges::any_of(place.written, [](const std::string& text) { return text.starts_with("sizeof"); });
  const bool fixed = is_a_size || says(place.name, "fixed") ||
                     (says(place.name, "disruptive") && !says(place.name, "length")) ||
                     (passed.size() == 1 && passed[0].number > kWidestRange && place.masked_with.empty() &&
                      enumerators(api, place).empty() && place.equal_to.size() < 2);
  // Nothing shows that it checks an offset, so only the places that clients use are known to exist.
  const bool unchecked = place.is(Use::kOffset) && !place.is(Use::kCompared) &&
                         !place.is(Use::kAllocationSize) && place.shape.base != facts::Shape::kEnum;
  if (!fixed && !unchecked) all.push_back(widest(api, place, passed));
  if (!passed.empty()) all.push_back(choice(one_of(passed), seen, "clients pass these", true));
  if (passed.size() > 1) all.push_back(choice(passed[0], seen, "clients mostly pass this", true));
  if (fixed) append(all, {choice(number(says(place.name, "fixed") ? 1 : 0), Source::kName, "a constant")});
  for (const Expression& value : {all.empty() ? number(0) : usual(all.front().value), number(0), number(1)}) {
    const auto is_it = [&](const Hypothesis& one) {
      return one.value.form == Form::kNumber && one.value.number == value.number;
    };
    if (value.form == Form::kNumber && std::ranges::none_of(all, is_it))
      all.push_back(choice(value, Source::kGuess, fmt::format("always {}", value.number)));
  }
  return all;
}

bool is_setting(const Api& api, const Place& place) {
  const Expressions passed = clients_numbers(api, place);
  return place.shape.base == facts::Shape::kEnum || !place.masked_with.empty() || !place.equal_to.empty() ||
         (!place.is(Use::kWritten) && (place.is(Use::kTested) || !place.bounds.empty())) ||
         std::ranges::any_of(passed, [](const Expression& value) { return value.number != 0; });
}

Expressions literals_for(const Api& api, const Place& place) {
  Strings seen;
  Expressions found;
  Strings spelt = place.written;
  append(spelt, place.equal_to);
  for (const std::string& text : spelt) {
    if (const auto named = api.facts.texts.find(text); named != api.facts.texts.end())
      seen.push_back(named->second);
    if (text.starts_with('"') && text.find_first_of("\"\\", 1) == text.size() - 1)
      seen.push_back(text.substr(1, text.size() - 2));
  }
  for (const traces::Value& value : place.traced) {
    if (value.kind == traces::Kind::kGlobal && !value.text.empty()) seen.push_back(value.text);
  }
  const long width = api.facts.types.size_of(api.facts.types.pointee(place.type));
  for (const std::string& text : commonest_first(seen)) {
    if (text.size() <= kLongestLiteral && !has_text(text, "%") && found.size() < kMostLiterals)
      found.push_back(program::text(text, width > 1 ? width : 0));
  }
  return found;
}

Expressions globals_for(const Api& api, const Place& place) {
  Expressions found;
  for (const facts::Variable& global : api.facts.globals) {
    const facts::Shape held = api.shape(global.type);
    if (!held.is_object() || held.name != place.shape.name || global.type.array) continue;
    const Expression name = program::variable(global.name);
    if (held.pointers == place.shape.pointers || held.pointers + 1 == place.shape.pointers)
      found.push_back(held.pointers < place.shape.pointers ? program::address(name) : name);
  }
  std::ranges::stable_sort(found, std::greater(), [&](const Expression& one) {
    const std::string& name = one.operands.empty() ? one.name : one.operands[0].name;
    return std::ranges::count(place.traced, name, &traces::Value::global);
  });
  return found;
}

}  // namespace lorimer::contracts

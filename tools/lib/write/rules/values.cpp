#include "write/rules/values.h"

#include <regex>

#include "learn/flow/names.h"
#include "write/rules/command_line.h"

namespace lorimer::rules {
namespace {

using facts::Shape;
using facts::Use;
using flow::has_word;
using flow::mentions;

constexpr size_t kMostValues = 24;
constexpr size_t kMostFlags = 16;
constexpr long kLargestFromCallers = 1 << 16;
constexpr long kWidestRange = 64;

/// Constants that flood the log, start programs, change who owns memory, promise a terminator, or only mark
/// the end of a list.
bool is_screened(const std::string& constant) {
  const Strings words = flow::words_of(constant);
  return mentions(constant, "debug trace verbose fork devices obsolete nullterm terminated") ||
         mentions(constant, "free own owned resizable resizeable") || has_text(join(words, ""), "nocopy") ||
         (!words.empty() && has_word(words.back(), "last count num invalid sentinel"));
}

std::string one_of(std::string_view macro, Strings values, size_t most = kMostValues) {
  values.resize(std::min(values.size(), most));
  return values.size() == 1 && macro != "FUZZ_ANY_OF" ? values[0]
                                                      : fmt::format("{}({})", macro, join(values, ", "));
}

/// What callers pass that a harness can write too, the commonest first.
Strings callers_constants(const flow::Api& api, const Place& place) {
  Strings found;
  for (const std::string& text : api.examples.arguments(place.function.name, place.position)) {
    const auto usable = [&](const std::string& name) {
      return api.facts.constants.contains(name) && !is_screened(name);
    };
    const Strings names = facts::identifiers_in(text);
    const std::optional<long> number = facts::literal_value(text);
    const bool small = number && std::labs(*number) <= kLargestFromCallers;
    if (names.empty() ? small || text.starts_with('\'') : std::ranges::all_of(names, usable))
      found.push_back(text);
  }
  return found;
}

Strings screened(const flow::Api& api, Strings constants) {
  std::erase_if(constants, [&](const std::string& name) {
    return !api.facts.constants.contains(name) || is_screened(name);
  });
  return constants;
}

Strings enumerators(const flow::Api& api, const Shape& shape) {
  const auto known = api.facts.types.enums.find(shape.name);
  return shape.base == Shape::kEnum && known != api.facts.types.enums.end() ? screened(api, known->second)
                                                                            : Strings();
}

/// The constants that start as this one does, those with the lowest values first.
Strings family_of(const flow::Api& api, const std::string& constant) {
  Strings family;
  for (const auto& [name, value] : api.facts.constants) {
    if (value && has_text(constant, "_") && name.starts_with(constant.substr(0, constant.rfind('_') + 1)))
      family.push_back(name);
  }
  std::ranges::stable_sort(family, {}, [&](const std::string& name) { return api.facts.constants.at(name); });
  return screened(api, family);
}

/// Whether the constants are single bits, to be combined.
bool are_flags(const flow::Api& api, const Strings& constants) {
  return constants.size() > 2 && std::ranges::all_of(constants, [&](const std::string& name) {
           const long value = api.facts.value_of(name).value_or(0);
           return (value & (value - 1)) == 0;
         });
}

/// A family that is too large to list, but has few gaps, as the range of its values. Empty for another.
std::string range_of(const flow::Api& api, const Strings& family, const std::string& usual) {
  if (family.size() <= kMostValues) return "";
  const long lowest = api.facts.value_of(family.front()).value_or(0);
  long highest = lowest;
  long named = 0;
  for (const std::string& name : family) {
    const long value = api.facts.value_of(name).value_or(0);
    if (value - lowest >= UINT8_MAX) break;
    highest = value;
    ++named;
  }
  const bool dense = named > static_cast<long>(kMostValues) && 2 * named > highest - lowest;
  return dense ? fmt::format("fuzz_number({}, {}, {})", usual, lowest, highest) : "";
}

/// The usual value, then the others, each once.
Strings led_by(const std::string& usual, const Strings& others) {
  Strings values = {usual};
  for (const std::string& other : others) add_once(values, other);
  return values;
}

/// Mutations die at a checksum, so the usual value is the one that lets most through. Empty if none does.
Strings lenient_first(const flow::Api& api, const Place& place) {
  if (!governs_checksums(place.function.name)) return {};
  Strings known = enumerators(api, api.shape(place.parameter().type));
  append(known, screened(api, place.parameter().equal_to));
  const auto leniency = [](const std::string& name) {
    return std::ranges::count_if(flow::words_of(name), [](const std::string& word) {
      return has_word(word, "quiet use ignore skip off none disable");
    });
  };
  const auto best = std::ranges::max_element(known, {}, leniency);
  return best == known.end() || leniency(*best) == 0 ? Strings() : led_by(*best, known);
}

std::string size_for(const Place& place, const Strings& callers) {
  std::string usual = callers.empty() || callers[0] == "0" || callers[0].starts_with('-') ? "16" : callers[0];
  if (place.plain) return usual;
  // What multiplies into an allocation, as a picture's sides do, stays small.
  return one_of(
      "FUZZ_ONE_OF",
      led_by(usual, split(mentions(place.parameter().name, "size len") ? "1 3 255 4096" : "1 2 3 8")));
}

/// A number that the function itself compares with limits.
std::string bounded_number(const Place& place, const Shape& shape, const Strings& callers) {
  const std::set<long>& bounds = place.parameter().bounds;
  const long highest = std::clamp(*bounds.rbegin(), 3L, kWidestRange - 1) + 1;
  const bool checks_sign = *bounds.begin() <= 1 && shape.is_signed && !place.parameter().is(Use::kOffset);
  const long lowest = checks_sign ? std::clamp(*bounds.begin(), -kWidestRange / 4, -1L)
                      : place.parameter().is(Use::kDivisor) ? 1
                                                            : 0;
  const bool in_range = bounds.size() > 1 && *bounds.begin() > 0 && *bounds.rbegin() <= kWidestRange;
  std::string usual =
      !callers.empty() ? callers[0] : std::to_string(in_range ? *bounds.rbegin() : std::max(lowest, 0L));
  return place.plain ? usual : fmt::format("fuzz_number({}, {}, {})", usual, lowest, highest);
}

}  // namespace

bool sets_limit(const flow::Label& label) {
  return has_word(label.name, "max limit limits") && has_word(label.name, "set") &&
         label.parameters.size() > 1 &&
         std::all_of(label.parameters.begin() + 1, label.parameters.end(), [](const flow::Slot& slot) {
           return slot.part == flow::Part::kSetting &&
                  mentions(slot.name, "size width height mem alloc bytes");
         });
}

bool watches_progress(const flow::Label& label) {
  return has_word(label.name, "progress") && label.first(flow::Part::kCallback) != nullptr;
}

bool governs_checksums(const std::string& function) {
  return has_word(function, "crc checksum checksums") && has_word(function, "set");
}

std::string selector_for(const flow::Api& api, const Place& place) {
  Strings constants;
  for (const auto& [constant, count] : api.examples.selectors(place.function.name))
    constants.push_back(constant);
  return one_of("FUZZ_ONE_OF", constants);
}

std::string setting_for(const flow::Api& api, const Place& place) {
  const facts::Parameter& parameter = place.parameter();
  const Shape shape = api.shape(parameter.type);
  if (shape.base == Shape::kReal) return place.plain ? "1" : "fuzz_real()";
  if (has_word(parameter.name + "_" + place.function.name, "seed salt")) return "1";
  if (mentions(parameter.name, "verbos debug trace")) return "0";
  const Strings callers = callers_constants(api, place);
  const auto pick = [&](const Strings& values) {
    return place.plain ? values[0] : one_of("FUZZ_ONE_OF", values);
  };

  if (const Strings values = lenient_first(api, place); !values.empty()) return pick(values);
  if (has_word(parameter.name, "channels comp components") && !place.plain)
    return fmt::format("fuzz_number({}, {}, 4)", callers.empty() ? "3" : callers[0],
                       parameter.bounds.contains(0) || contains(callers, "0") ? 0 : 1);
  if (const Strings values = enumerators(api, shape); !values.empty())
    return pick(led_by(!callers.empty() && contains(values, callers[0]) ? callers[0] : values[0], values));
  Strings flags = screened(api, parameter.masked_with);
  const bool reads_file = has_word(place.function.name, "open") && contains(callers, "0");
  std::erase_if(flags, [&](const std::string& name) {
    return has_word(name, "mask compress") || (reads_file && has_word(name, "create excl trunc truncate"));
  });
  if (!flags.empty()) {
    const bool needs_some =
        !callers.empty() && !contains(callers, "0") && has_word(place.function.name, "open");
    if (place.plain) return needs_some ? callers[0] : "0";
    return needs_some ? one_of("FUZZ_ONE_OF", callers, 3) : one_of("FUZZ_ANY_OF", flags, kMostFlags);
  }
  if (!parameter.masked_with.empty() && std::ranges::all_of(parameter.masked_with, is_screened)) return "0";
  if (has_word(parameter.name, "align alignment pad padding")) return pick(split("1 4 2 16"));
  if (has_text(lower(parameter.type.base), "bool")) return place.plain ? "0" : "fuzz_flag()";
  if (shape.base == Shape::kByte && shape.is_signed)
    return pick(led_by(callers.empty() ? "':'" : callers[0], {"0", "'a'"}));
  const bool picks_item =
      has_word(parameter.name, "index idx row col column strip tile sample plane frame page") &&
      parameter.is(Use::kCompared);
  if (picks_item) return place.plain ? "0" : "fuzz_number(0, 0, 8)";
  const bool measures = parameter.is(Use::kAllocationSize) && parameter.bounds.size() < 2;
  if (measures || mentions(parameter.name, "size len width height") || has_word(parameter.name, "count"))
    return size_for(place, callers);

  Strings constants = callers;
  append(constants, screened(api, parameter.equal_to));
  if (const Strings named = screened(api, constants);
      mentions(parameter.name, "type format kind") && !named.empty()) {
    const Strings family = family_of(api, named[0]);
    if (std::string range = range_of(api, family, constants[0]); !range.empty() && !place.plain) return range;
    if (!callers.empty()) append(constants, family);
  }
  const bool ranged =
      parameter.bounds.size() > 1 || (parameter.bounds.size() == 1 && *parameter.bounds.begin() > 1);
  if (ranged && screened(api, parameter.equal_to).size() < 4) return bounded_number(place, shape, callers);
  std::string usual = !callers.empty() ? callers[0] : parameter.is(Use::kDivisor) ? "1" : "0";
  if (!screened(api, constants).empty()) return pick(led_by(usual, constants));
  // Nothing shows that it checks an offset, so only the first place is known to exist.
  if (place.plain || (parameter.is(Use::kOffset) && !parameter.is(Use::kCompared))) return usual;
  return fmt::format("fuzz_number({}, {}, 8)", usual, parameter.is(Use::kDivisor) ? 1 : 0);
}

std::string option_for(const flow::Api& api, const Place& place) {
  Strings options = {"NULL"};
  if (!place.plain) {
    for (const std::string& option : harmless_options(api, place.function.name))
      options.push_back('"' + option + '"');
  }
  return one_of("FUZZ_TEXT_OF", options);
}

std::string finishing_value(const flow::Api& api, const Place& place) {
  for (const std::string& name : screened(api, place.parameter().equal_to)) {
    if (has_word(name, "finish end final")) return name;
  }
  return "";
}

std::string name_for(const flow::Api& api, const Place& place, bool essential) {
  static const std::regex literal(R"re((?:\w+\()?("[^"%\\]{0,40}")\)?)re");
  const facts::Parameter& parameter = place.parameter();
  const Strings passed = api.examples.arguments(place.function.name, place.position);
  Strings known = passed;
  append(known, parameter.equal_to);
  const bool is_mode = has_word(parameter.name, "mode");
  Strings values;
  for (const std::string& text : known) {
    std::smatch match;
    if (std::regex_match(text, match, literal) && (!is_mode || match.str(1).starts_with("\"r")))
      add_once(values, match[1]);
    const auto macro = std::ranges::find(api.facts.macros, text, &facts::Macro::name);
    if (macro != api.facts.macros.end() && has_word(text, "ver version")) return text;
  }
  if (is_mode) return values.empty() ? "\"r\"" : values[0];
  values.resize(std::min<size_t>(values.size(), essential ? 4 : 2));

  const bool nullable =
      parameter.is(Use::kTested) && (contains(passed, "NULL") || (essential && passed.empty()));
  if (nullable && (essential || passed[0] == "NULL")) values.insert(values.begin(), "NULL");
  const bool names_a_file = parameter.is(Use::kOpened) || mentions(parameter.name, "file path");
  if (values.empty() && (essential || names_a_file || place.plain)) values.emplace_back("\"name\"");
  if (place.plain || names_a_file) return values[0];
  values.insert(essential || nullable ? values.end() : values.begin(), "fuzz_text(fuzz_second)");
  return one_of("FUZZ_TEXT_OF", values);
}

std::string setting_for(const flow::Api& api, const facts::Variable& field) {
  const Shape shape = api.shape(field.type);
  if (!shape.is_number() || has_word(field.name, "version")) return "";
  if (const Strings values = enumerators(api, shape); values.size() > 1) {
    const auto zero =
        std::ranges::find_if(values, [&](const std::string& name) { return api.facts.value_of(name) == 0; });
    return one_of("FUZZ_ONE_OF", led_by(zero == values.end() ? "0" : *zero, values));
  }
  if (has_word(field.name, "level quality")) return "fuzz_number(0, -2, 13)";
  Strings family;
  for (const std::string& constant : api.examples.constants_for(field.name)) {
    for (const std::string& relative : family_of(api, constant)) add_once(family, relative);
  }
  if (are_flags(api, family)) return one_of("FUZZ_ANY_OF", family, kMostFlags);
  if (family.size() > 1) return one_of("FUZZ_ONE_OF", led_by("0", family));
  const bool is_switch =
      has_text(lower(field.type.base), "bool") ||
      has_word(field.name, "flag enable enabled use auto favor favour skip strict allow is has");
  return is_switch ? "fuzz_flag()" : "";
}

}  // namespace lorimer::rules

#include "learn/flow/kinds.h"

#include <map>
#include <set>

#include "learn/flow/names.h"

namespace lorimer::flow {
namespace {

/// The words before the verb of a constructor's name.
Strings stem_of(const std::string& constructor) {
  Strings words = words_of(constructor);
  const auto verb = std::ranges::find_if(
      words, [](const std::string& word) { return has_word(word, kCreating) || word == "load"; });
  return verb == words.end() ? Strings() : Strings(words.begin(), verb);
}

bool starts_with(const Label& label, const Strings& stem) {
  return shared_start(words_of(label.name), stem) == stem.size();
}

/// Where one constructor says "read" and another "write", wherever in their names, so do their functions.
/// A way in that says neither reads. Each direction is a list of words, led by the one that names its kind.
void assign_directions(const std::vector<Label*>& functions, std::string_view inward,
                       std::string_view outward) {
  const auto constructs_for = [&](std::string_view direction) {
    return std::ranges::any_of(functions, [&](const Label* label) {
      return label->inputs().empty() && has_word(label->name, kCreating) && has_word(label->name, direction);
    });
  };
  if (!constructs_for(inward) || !constructs_for(outward)) return;
  for (Label* label : functions) {
    if (has_word(label->name, inward) || label->way_in() != nullptr) label->kind = split(inward)[0];
    if (has_word(label->name, outward)) label->kind = split(outward)[0];
  }
}

}  // namespace

void assign_kinds(const Api& api, Labels& labels) {
  std::map<std::string, std::vector<Label*>> by_object;
  std::map<std::string, std::set<Strings>> stems;
  for (Label& label : labels.functions) {
    const Slot* given = label.first(Part::kObject);
    if (given == nullptr && label.products().empty()) continue;
    // A constructor that is given a context belongs with what it makes.
    if (given != nullptr && label.result.makes_object() && label.result.object != given->object &&
        !stem_of(label.name).empty())
      given = nullptr;
    const std::string& object = (given == nullptr ? label.products()[0] : given)->object;
    by_object[object].push_back(&label);
    if (const Strings stem = stem_of(label.name); given == nullptr && !stem.empty())
      stems[object].insert(stem);
  }
  for (auto& [object, kinds] : stems) {
    const std::vector<Label*>& functions = by_object.at(object);
    // A kind is real when functions beside its constructors are named after it, but not all of them.
    std::erase_if(kinds, [&functions](const Strings& stem) {
      const auto named = [&](const Label* label) { return starts_with(*label, stem); };
      const auto works = [&](const Label* label) {
        return named(label) && label->first(Part::kObject) != nullptr;
      };
      return std::ranges::count_if(functions, works) < 2 || std::ranges::all_of(functions, named);
    });
    if (kinds.size() < 2) {
      assign_directions(functions, "read", "write");
      assign_directions(functions, "decompress uncompress decode decoder", "compress encode encoder");
      continue;
    }
    // Behind a plain `void *` the kinds have nothing in common, so no function serves them all.
    if (api.shape({.base = object}).base == facts::Shape::kOpaque) {
      for (Label* label : functions) label->kind = "other";
    }
    // In this order a longer stem comes after the shorter one that it extends.
    for (const Strings& stem : kinds) {
      for (Label* label : functions) {
        if (starts_with(*label, stem)) label->kind = join(stem, " ");
      }
    }
  }
}

}  // namespace lorimer::flow

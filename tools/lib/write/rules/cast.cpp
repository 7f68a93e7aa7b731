#include "write/rules/cast.h"

#include "base/letters.h"
#include "learn/flow/names.h"
#include "write/rules/success.h"

namespace lorimer::rules {
namespace {

using flow::Part;
using flow::Slot;
using stages::Document;

constexpr std::string_view kOwnNames =
    "input chunk chunk_size rest round last result run undo feed steps writing busy capacity other made free";

struct Sightings {
  std::vector<facts::Type> types;
  std::map<std::string, int> names;
  bool by_value = false;
};

std::map<std::string, Sightings> sight_objects(const flow::Api& api, const stages::Draft& draft) {
  std::map<std::string, Sightings> seen;
  for (const Document& document : draft.documents) {
    const flow::Label& label = document.label;
    const facts::Function& function = *api.facts.find(label.name);
    if (label.result.makes_object()) {
      Sightings& object = seen[label.result.object];
      object.types.insert(object.types.begin(), function.result);
      object.by_value |= api.shape(function.result).pointers == 0;
    }
    for (size_t i = 0; i < label.parameters.size(); ++i) {
      if (label.parameters[i].object.empty()) continue;
      seen[label.parameters[i].object].types.push_back(function.parameters[i].type);
      if (function.parameters[i].name.size() > 1 && function.parameters[i].name[0] != '_')
        ++seen[label.parameters[i].object].names[function.parameters[i].name];
    }
  }
  return seen;
}

/// A type's name as a variable's: without the library's prefix, and without a suffix such as _t.
std::string plain_name(const std::string& object) {
  Strings words = flow::words_of(object);
  if (words.size() > 1 && flow::has_word(words.back(), "t s struct type ptr")) words.pop_back();
  if (words.size() > 1 && std::isalpha(words[1][0]) != 0 &&
      !flow::has_word(words[1], "struct enum union char int"))
    words.erase(words.begin());
  return join(words, "_");
}

/// The type of a variable for the object, in the API's own spelling.
facts::Type variable_type(const flow::Api& api, const Sightings& object) {
  const int depth = object.by_value ? 0 : 1;
  facts::Type type = *std::ranges::min_element(object.types, {}, [&](const facts::Type& candidate) {
    const facts::Shape shape = api.shape(candidate);
    return std::pair(shape.constant, shape.pointers != depth);
  });
  const int pointers = api.shape(type).pointers;
  if (pointers > depth) type = api.facts.types.pointee(type);
  type.constant = false;
  type.stars = std::string(std::ranges::count(type.stars, '*') + (pointers < depth ? 1 : 0), '*');
  return type;
}

/// The member that the destructor is for, if it is not for the whole.
const facts::Variable* embedded(const flow::Api& api, const facts::Type& whole,
                                const facts::Function& destructor) {
  const auto fields = api.facts.types.structures.find(api.shape(whole).name);
  if (fields == api.facts.types.structures.end() || destructor.parameters.size() != 1) return nullptr;
  const auto found = std::ranges::find_if(fields->second, [&](const facts::Variable& field) {
    const facts::Shape shape = api.shape(field.type);
    return shape.is(facts::Shape::kStructure) && shape.name == api.shape(destructor.parameters[0].type).name;
  });
  return found == fields->second.end() ? nullptr : &*found;
}

}  // namespace

std::string data_path(const Path& data) {
  std::string name;
  for (const unsigned char letter : (data / "").parent_path().filename().string())
    name += is_plain(std::string(1, letter), ".-") ? std::string(1, letter) : fmt::format("\\{:03o}", letter);
  return "fuzz_data(\"" + name + "\")";
}

const Slot* product_of(const flow::Label& label, const std::string& object) {
  for (const Slot* product : label.products()) {
    if (product->object == object) return product;
  }
  return nullptr;
}

bool retains(const flow::Label& label) {
  return label.parameters.size() == 1 && label.result.makes_object() &&
         label.parameters[0].object == label.result.object &&
         label.parameters[0].ownership == flow::Ownership::kBorrowed &&
         flow::has_word(label.name, "copy incref retain ref");
}

Cast::Cast(const stages::Workshop& place, const stages::Draft& work)
    : workshop(place), api(place.api), draft(work) {
  for (const std::string& name : split(kOwnNames)) taken_names_.insert(name);
  for (const facts::Macro& macro : api.facts.macros) taken_names_.insert(macro.name);
  for (const facts::Function& function : api.facts.functions) taken_names_.insert(function.name);
  for (const auto& [name, type] : api.facts.types.typedefs) taken_names_.insert(name);
  for (const auto& [name, value] : api.facts.constants) taken_names_.insert(name);
  for (const auto& [object, sightings] : sight_objects(api, draft)) {
    const auto usual =
        std::ranges::max_element(sightings.names, {}, [](const auto& entry) { return entry.second; });
    const bool available = usual != sightings.names.end() && !taken_names_.contains(usual->first);
    const std::string name = available ? usual->first : free_name(plain_name(object));
    members_[object] = {name, variable_type(api, sightings), sightings.by_value};
    taken_names_.insert(name);
  }
}

const flow::Label* Cast::loader() const {
  for (const Document& document : draft.documents) {
    if (document.label.first(Part::kData) != nullptr && !isf().inputs().empty() &&
        document.label.subject()->object == isf().subject()->object)
      return &document.label;
  }
  return nullptr;
}

bool Cast::takes_input(const flow::Label& label) const {
  return label.name == draft.triplet.isf || contains(draft.triplet.inverse, label.name);
}

bool Cast::may_give_up() const {
  return std::ranges::any_of(draft.documents, [&](const Document& document) {
    return !document.label.releases && !fatal_result_of(api, function(document.label)).empty();
  });
}

std::string Cast::declare(const std::string& object, const std::string& name) const {
  return members_.at(object).type.declare(name);
}

std::string Cast::pass(const std::string& name, const std::string& object, const facts::Type& wanted) const {
  const int difference = api.shape(wanted).pointers - (by_value(object) ? 0 : 1);
  return (difference > 0 ? "&" : difference < 0 ? "*" : "") + name;
}

std::string Cast::free_name(std::string wanted) const {
  while (taken_names_.contains(wanted)) wanted.insert(0, "the_");
  return wanted;
}

std::vector<const Document*> Cast::makers(const std::string& object, const std::string& kind) const {
  std::vector<const Document*> found;
  for (const Document& document : draft.documents) {
    const flow::Label& label = document.label;
    const bool from_same =
        std::ranges::any_of(label.inputs(), [&](const Slot* given) { return given->object == object; });
    if (contains(draft.triplet.hpf, label.name) && !takes_input(label) &&
        product_of(label, object) != nullptr && !from_same &&
        (kind.empty() || label.kind.empty() || label.kind == kind))
      found.push_back(&document);
  }
  std::ranges::stable_sort(found, {}, [&](const Document* maker) {
    const flow::Label& label = maker->label;
    // A word in common with the way in, such as "decompress", tells; a version such as "v2" does not.
    const auto alike = std::ranges::count_if(flow::words_of(label.name), [&](const std::string& word) {
      return word.size() > 2 && flow::has_word(draft.triplet.isf, word);
    });
    // A name may have to be that of something real, such as a device.
    return std::tuple(label.inputs().size(), -alike, label.first(Part::kName) != nullptr,
                      -api.examples.popularity(label.name), label.parameters.size());
  });
  const std::string releaser = found.empty() ? "" : product_of(found[0]->label, object)->releaser;
  std::erase_if(
      found, [&](const Document* maker) { return product_of(maker->label, object)->releaser != releaser; });
  return found;
}

bool Cast::parsed_afresh(const std::string& object) const {
  const Slot* product = product_of(isf(), object);
  return product != nullptr && product->ownership == flow::Ownership::kOwned && isf().inputs().empty() &&
         isf().first(Part::kReader) == nullptr;
}

std::string Cast::usual_releaser(const std::string& object) const {
  if (const auto known = makers(object, isf().kind); !known.empty())
    return product_of(known[0]->label, object)->releaser;
  return parsed_afresh(object) ? product_of(isf(), object)->releaser : "";
}

const flow::Label* Cast::retainer(const std::string& object) const {
  for (const flow::Label& label : workshop.labels.functions) {
    if (label.result.object == object && retains(label)) return &label;
  }
  return nullptr;
}

plan::Step Cast::release(const plan::Handle& handle, const std::string& releaser,
                         const Strings& around) const {
  const plan::Effects effects = {.takes = {handle.variable}};
  const flow::Label* label = workshop.labels.find(releaser);
  if (label == nullptr || label->inputs().empty())
    return plan::line(
        fmt::format("{}({});",
                    releaser == "free" && workshop.project.application ? "application_free" : releaser,
                    handle.variable),
        effects);
  if (const facts::Variable* member = embedded(api, type(handle.object), function(*label)))
    return plan::line(fmt::format("{}(&{}{}{});", releaser, handle.variable,
                                  by_value(handle.object) ? "." : "->", member->name),
                      effects);
  Strings arguments;
  for (size_t i = 0; i < label->parameters.size(); ++i) {
    const Slot& slot = label->parameters[i];
    const facts::Type& type = function(*label).parameters[i].type;
    if (slot.object == handle.object && !contains(arguments, pass(handle.variable, handle.object, type))) {
      arguments.push_back(pass(handle.variable, handle.object, type));
    } else if (slot.object != handle.object && contains(around, slot.object) &&
               api.shape(type).pointers == 1) {
      arguments.push_back(variable(slot.object));
    } else if (slot.part == Part::kNumberOut) {
      arguments.push_back(fmt::format("&({}){{0}}", api.facts.types.pointee(type).declare()));
    } else {
      arguments.emplace_back(slot.part == Part::kSetting ? "0" : "NULL");
    }
  }
  return plan::line(fmt::format("{}({});", releaser, join(arguments, ", ")), effects);
}

}  // namespace lorimer::rules

#include "flow/labels.h"

#include "base/json.h"
#include "flow/names.h"

namespace lorimer::flow {

const Slot* Label::first(Part part) const {
  const auto found = std::ranges::find(parameters, part, &Slot::part);
  return found == parameters.end() ? nullptr : &*found;
}

const Slot* Label::way_in() const {
  const auto found = std::ranges::find_if(parameters, is_way_in, &Slot::part);
  return found == parameters.end() ? nullptr : &*found;
}

std::vector<const Slot*> Label::inputs() const {
  std::vector<const Slot*> found;
  for (const Slot& slot : parameters) {
    if (slot.part == Part::kObject) found.push_back(&slot);
  }
  return found;
}

std::vector<const Slot*> Label::products() const {
  std::vector<const Slot*> found;
  if (result.makes_object()) found.push_back(&result);
  for (const Slot& slot : parameters) {
    if (slot.makes_object()) found.push_back(&slot);
  }
  return found;
}

const Slot* Label::subject() const {
  for (const Slot* slot : inputs()) {
    if (slot->ownership == Ownership::kBorrowed) return slot;
  }
  return first(Part::kObject);
}

std::string Label::action() const {
  const Strings words = words_of(name);
  return join({words.begin() + static_cast<ptrdiff_t>(shared_start(words, split(kind))), words.end()}, "_");
}

const Label* Labels::find(std::string_view name) const {
  const auto found = std::ranges::find(functions, name, &Label::name);
  return found == functions.end() ? nullptr : &*found;
}

Labels load_labels(const Path& file) {
  return load<Labels>(file);
}

void save_labels(const Path& file, const Labels& labels) {
  save(file, labels);
}

}  // namespace lorimer::flow

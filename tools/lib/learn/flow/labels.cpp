#include "learn/flow/labels.h"

#include "base/json.h"
#include "learn/flow/names.h"

namespace lorimer::flow {

Answer Vote::majority() const {
  for (const Answer side : {Answer::kInput, Answer::kOther}) {
    const auto count = std::ranges::count(answers, side, [](const auto& entry) { return entry.second; });
    if (2 * count > std::ssize(answers)) return side;
  }
  return Answer::kNone;
}

const Slot* Label::first(Part part) const {
  const auto found = std::ranges::find(parameters, part, &Slot::part);
  return found == parameters.end() ? nullptr : &*found;
}

const Slot* Label::way_in() const {
  const auto found = std::ranges::find_if(parameters, is_way_in, &Slot::part);
  return found == parameters.end() ? nullptr : &*found;
}

const Slot* Label::handed_length() const {
  const auto bytes = std::ranges::adjacent_find(parameters, [](const Slot& one, const Slot& next) {
    return one.part == Part::kBytesOut && next.part == Part::kNumberOut &&
           mentions(next.name, "len length size");
  });
  return bytes == parameters.end() ? nullptr : &bytes[1];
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

bool Label::sets_up_library() const {
  if (parameters.size() > 1 || !products().empty()) return false;
  if (parameters.empty()) return has_word(name, "init initialize initialise reset clear startup");
  if (parameters[0].part == Part::kSetting) {
    const bool is_switch = has_word(parameters[0].name, "flag enable enabled") &&
                           !mentions(name, "debug trace log verbos cache");
    return is_switch || has_word(name, "seed");
  }
  return parameters[0].part == Part::kCallback && has_word(name, "error warning log") &&
         has_word(name, "set");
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

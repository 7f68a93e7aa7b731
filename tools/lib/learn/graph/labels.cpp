#include "learn/graph/labels.h"

#include "base/json.h"

namespace lorimer::graph {

Answer Vote::majority() const {
  for (const Answer answer : {Answer::kInput, Answer::kOther}) {
    if (2 * std::ranges::count(answers, answer, [](const auto& entry) { return entry.second; }) >
        std::ssize(answers))
      return answer;
  }
  return Answer::kNone;
}

const Slot* Label::first(std::string_view part) const {
  const auto found = std::ranges::find(parameters, part, &Slot::part);
  return found == parameters.end() ? nullptr : &*found;
}

std::vector<const Slot*> Label::inputs() const {
  std::vector<const Slot*> given;
  for (const Slot& slot : parameters) {
    if (slot.part == "object") given.push_back(&slot);
  }
  return given;
}

std::vector<const Slot*> Label::products() const {
  std::vector<const Slot*> made;
  if (result.part == "object-out") made.push_back(&result);
  for (const Slot& slot : parameters) {
    if (slot.part == "object-out" || slot.part == "object-init") made.push_back(&slot);
  }
  return made;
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

}  // namespace lorimer::graph

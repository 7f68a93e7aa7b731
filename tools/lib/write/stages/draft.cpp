#include "write/stages/draft.h"

#include "base/json.h"
#include "learn/graph/graph.h"

namespace lorimer::stages {

const Document* Draft::document(const std::string& function) const {
  const auto found =
      std::ranges::find_if(documents, [&](const Document& one) { return one.label.name == function; });
  return found == documents.end() ? nullptr : &*found;
}

std::vector<Unit> units_of(const Draft& draft) {
  std::vector<Unit> units;
  for (const Document& document : draft.documents) {
    const graph::Label& label = document.label;
    const std::string from = label.inputs().empty() ? graph::kNullNode : label.inputs()[0]->object;
    const std::string to = !label.products().empty() ? label.products()[0]->object
                           : label.releases          ? graph::kNullNode
                                                     : from;
    auto unit =
        std::ranges::find_if(units, [&](const Unit& one) { return one.from == from && one.to == to; });
    if (unit == units.end()) unit = units.insert(unit, {from, to});
    unit->functions.push_back(label.name);
  }
  std::ranges::stable_sort(units, {}, [&](const Unit& unit) {
    if (contains(unit.functions, draft.triplet.isf)) return 1;
    return unit.from == graph::kNullNode ? 0 : unit.to == graph::kNullNode ? 3 : 2;
  });
  return units;
}

Draft load_draft(const Path& file) {
  return load<Draft>(file);
}

void save_draft(const Path& file, const Draft& draft) {
  save(file, draft);
}

}  // namespace lorimer::stages

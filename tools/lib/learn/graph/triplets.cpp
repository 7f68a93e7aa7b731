#include "learn/graph/triplets.h"

#include "base/json.h"

namespace lorimer::graph {

Strings Triplet::functions() const {
  Strings all = {isf};
  for (const Strings* list : {&prf, &hpf}) {
    for (const std::string& name : *list) add_once(all, name);
  }
  return all;
}

Triplets load_triplets(const Path& file) {
  return load<Triplets>(file);
}

void save_triplets(const Path& file, const Triplets& triplets) {
  save(file, triplets);
}

Triplet load_triplet(const Path& file) {
  return load<Triplet>(file);
}

}  // namespace lorimer::graph

#include "learn/graph/triplets.h"

#include "base/cxx_names.h"
#include "base/json.h"
#include "base/letters.h"

namespace lorimer::graph {

Strings Triplet::functions() const {
  Strings all = {isf};
  for (const Strings* list : {&prf, &hpf}) {
    for (const std::string& name : *list) add_once(all, name);
  }
  return all;
}

std::string id_for(const std::string& isf) {
  if (is_plain(isf)) return lower(isf);
  const auto words_in = [](const std::string& text) { return split(lower(text), ":<>[]()=*&, "); };
  Strings words = words_in(plain_name(isf));
  words.erase(words.begin(), words.end() - std::min<long>(std::ssize(words), 2));
  words.erase(std::unique(words.begin(), words.end()), words.end());
  const size_t list = isf.rfind('(');
  Strings types = list == std::string::npos ? Strings() : split(isf.substr(list), ",");
  types.resize(std::min<size_t>(types.size(), has_text(isf, "operator") ? 2 : 1));
  for (const std::string& type : types) {
    if (const Strings own = words_in(type.substr(0, type.find('<'))); !own.empty())
      words.push_back(own.back());
  }
  return join(words, "_");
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

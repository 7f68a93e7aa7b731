#include "learn/facts/cxx/model.h"

namespace lorimer::facts::cxx {

std::string CxxType::spelt() const {
  if (kind == kFunction) {
    Strings list;
    for (size_t i = 1; i < arguments.size(); ++i) list.push_back(arguments[i].declare());
    return fmt::format("{} (*)({})", arguments[0].declare(), join(list, ", "));
  }
  return trim(fmt::format("{}{} {}", constant ? "const " : "", name, std::string(pointers, '*')));
}

std::string CxxType::declare(const std::string& variable) const {
  return trim(fmt::format("{} {}{}", spelt(), std::string(reference, '&'), variable));
}

bool CxxType::is_byte() const {
  return pointers == 0 && (name == "std::byte" || (kind == kNumber && name.ends_with("char")));
}

Strings Model::ancestry(const std::string& name) const {
  Strings all = {name};
  for (size_t next = 0; next < all.size(); ++next) {
    const auto known_class = classes.find(all[next]);
    for (const std::string& base : known_class == classes.end() ? Strings() : known_class->second.bases)
      add_once(all, base);
  }
  return all;
}

std::string structure_for(const std::string& name) {
  return "struct " + join(split(replace_all(name, ", ", ","), " ()"), "_");
}

}  // namespace lorimer::facts::cxx

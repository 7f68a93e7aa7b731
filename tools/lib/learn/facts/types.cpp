#include "learn/facts/types.h"

namespace lorimer::facts {
namespace {

constexpr int kLongestTypedefChain = 32;

int count_stars(const Type& type) {
  return static_cast<int>(std::ranges::count(type.stars, '*'));
}

/// Of a type spelt with C's keywords, in any order.
Shape::Base basic_base(const std::string& name) {
  const Strings words = split(name);
  const auto has_any = [&](std::string_view keywords) {
    return std::ranges::any_of(words,
                               [&](const std::string& word) { return contains(split(keywords), word); });
  };
  if (name == "void") return Shape::kVoid;
  if (has_any("_Complex")) return Shape::kUnknown;
  if (has_any("char")) return Shape::kByte;
  if (has_any("float double")) return Shape::kReal;
  return has_any("int long short unsigned signed _Bool bool __int128") ? Shape::kInteger : Shape::kUnknown;
}

bool is_signed(const std::string& name, Shape::Base base) {
  if (name == "char") return std::is_signed_v<char>;
  return (base == Shape::kByte || base == Shape::kInteger || base == Shape::kReal) &&
         !has_text(name, "unsigned") && name != "_Bool" && name != "bool";
}

}  // namespace

std::string Type::declare(std::string_view name) const {
  const std::string start = fmt::format("{}{} {}", constant ? "const " : "", base, stars);
  if (!function) return trim(start + std::string(name));
  Strings list;
  for (const Variable& parameter : parameters) list.push_back(parameter.type.declare(parameter.name));
  if (variadic) list.emplace_back("...");
  return fmt::format("{}(*{})({})", start, name, list.empty() ? "void" : join(list, ", "));
}

Type Type::result() const {
  return {base, constant, stars};
}

Shape Types::shape_of(const Type& type) const {
  Shape shape;
  const Type* current = &type;
  for (int step = 0; step < kLongestTypedefChain; ++step) {
    if (current->function) return {.base = Shape::kFunction, .pointers = 1, .signature = current};
    // Before a typedef of a pointer, `const` is about the pointer and not about what it points to.
    if (count_stars(*current) > 0) shape.constant = false;
    shape.constant |= current->constant;
    shape.pointers += count_stars(*current);
    const auto alias = typedefs.find(current->base);
    if (alias == typedefs.end() || current->base.starts_with("enum ")) break;
    const Type& target = alias->second;
    if (target.base == "void" && !target.function && count_stars(target) <= 1) {
      shape.name = alias->first;
    }
    current = &target;
  }
  const std::string& base = current->base;
  if (base == "FILE" || base == "struct _IO_FILE") {
    shape.base = Shape::kFile;
  } else if (base.starts_with("struct ") || base.starts_with("union ")) {
    shape.base = Shape::kStructure;
    shape.name = base;
  } else if (base.starts_with("enum ")) {
    shape.base = Shape::kEnum;
    shape.name = base;
    // Only a signed enum is listed with the integer that holds it.
    shape.is_signed = typedefs.contains(base);
  } else {
    shape.base = !shape.name.empty() && shape.pointers > 0 ? Shape::kOpaque : basic_base(base);
    shape.is_signed = is_signed(base, shape.base);
  }
  return shape;
}

long Types::size_of(const Type& type) const {
  if (type.array && !type.extent.empty()) return std::atol(type.extent.c_str()) * size_of(pointee(type));
  if (type.function || !type.stars.empty()) return sizeof(void*);
  if (const auto alias = typedefs.find(type.base); alias != typedefs.end()) return size_of(alias->second);
  const auto known = sizes.find(type.base);
  return known == sizes.end() ? 0 : known->second;
}

const Variable* Types::field(const std::string& structure, std::string_view name) const {
  const auto fields = structures.find(structure);
  if (fields == structures.end()) return nullptr;
  const auto found = std::ranges::find(fields->second, name, &Variable::name);
  return found == fields->second.end() ? nullptr : &*found;
}

Type Types::pointee(const Type& pointer) const {
  Type type = pointer;
  for (int step = 0; step < kLongestTypedefChain && type.stars.empty() && typedefs.contains(type.base);
       ++step) {
    type = typedefs.at(type.base);
  }
  type.stars = type.stars.substr(0, type.stars.rfind('*'));
  type.stars = type.stars.substr(0, type.stars.rfind('*') + 1);
  type.constant = type.constant && !type.stars.empty();
  type.array = false;
  type.extent.clear();
  // A structure without a tag can only be written by its typedef.
  for (const auto& [name, named] : typedefs) {
    if (type.base.ends_with(')') && named.base == type.base && named.stars.empty() && !named.function)
      type.base = name;
  }
  return type;
}

std::string Types::display_name(const std::string& key) const {
  for (const char* stars : {"", "*"}) {
    for (const auto& [name, type] : typedefs) {
      if (type.base == key && type.stars == stars && !type.function) return name;
    }
  }
  return split(key, " ()/*").back();
}

}  // namespace lorimer::facts

#include "learn/facts/types.h"

namespace lorimer::facts {
namespace {

constexpr int kLongestTypedefChain = 32;

int count_stars(const Type& type) {
  return static_cast<int>(std::ranges::count(type.stars, '*'));
}

// System headers are not parsed, so their typedefs are known by name.
Shape::Base builtin_base(const std::string& name) {
  static const Strings bytes = split("uint8_t int8_t u_char u_int8_t __u8");
  static const Strings integers = split("int long short unsigned signed _Bool bool uint ulong ushort");
  const Strings words = split(name);
  if (name == "void") return Shape::kVoid;
  if (name == "FILE") return Shape::kFile;
  if (contains(words, "char") || contains(bytes, name)) return Shape::kByte;
  if (contains(words, "float") || contains(words, "double")) return Shape::kReal;
  if (!words.empty() && contains(integers, words.back())) return Shape::kInteger;
  for (const char* part : {"int", "size_t", "off_t", "off64_t", "time_t", "ptrdiff_t", "mode_t", "len_t"}) {
    if (has_text(name, part) && name.ends_with("_t")) return Shape::kInteger;
  }
  return name.starts_with("u_") ? Shape::kInteger : Shape::kUnknown;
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
    if (alias == typedefs.end()) break;
    const Type& target = alias->second;
    if (target.base == "void" && !target.function && count_stars(target) <= 1) {
      shape.name = alias->first;
    }
    current = &target;
  }
  const std::string& base = current->base;
  if (base.starts_with("struct ") || base.starts_with("union ") || base.starts_with("enum ")) {
    shape.base = base.starts_with("enum ") ? Shape::kEnum : Shape::kStructure;
    shape.name = base;
    return shape;
  }
  shape.base = builtin_base(base);
  shape.is_signed = !base.starts_with('u') && !has_text(base, "unsigned") && base != "size_t";
  // A typedef such as `voidp` only abbreviates; any other names a kind of object.
  const std::string alias = lower(shape.name);
  const bool abbreviates = has_text(alias, "void") || alias.ends_with("pointer") || has_text(alias, "data");
  if (!alias.empty() && !abbreviates && shape.pointers > 0) shape.base = Shape::kOpaque;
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
  return type;
}

std::string Types::display_name(const std::string& key) const {
  for (const char* stars : {"", "*"}) {
    for (const auto& [name, type] : typedefs) {
      if (type.base == key && type.stars == stars && !type.function) return name;
    }
  }
  return split(key, " ()").back();
}

}  // namespace lorimer::facts

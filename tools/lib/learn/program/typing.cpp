#include "learn/program/typing.h"

#include <csetjmp>

#include "learn/program/helpers.h"

namespace lorimer::program {
namespace {

using facts::Type;

constexpr int kLongestTypedefChain = 32;
constexpr long kWord = sizeof(void*);

/// A harness has these even if the project's headers do not.
const std::map<std::string, Type>& standard_typedefs() {
  static const std::map<std::string, Type> all = [] {
    std::map<std::string, Type> types = {{"jmp_buf", {"struct __jmp_buf_tag", false, "*", true, "1"}},
                                         {"FILE", {"struct _IO_FILE"}}};
    for (const auto& [base, names] :
         std::map<std::string, std::string>{{"_Bool", "bool"},
                                            {"signed char", "int8_t"},
                                            {"unsigned char", "uint8_t"},
                                            {"short", "int16_t"},
                                            {"unsigned short", "uint16_t"},
                                            {"int", "int32_t wchar_t"},
                                            {"unsigned int", "uint32_t unsigned"},
                                            {"long", "int64_t intptr_t ptrdiff_t ssize_t off_t"},
                                            {"unsigned long", "uint64_t uintptr_t size_t"}}) {
      for (const std::string& name : split(names)) types[name] = {base};
    }
    return types;
  }();
  return all;
}

const Type* find_in(const std::map<std::string, Type>& typedefs, const std::string& name) {
  const auto found = typedefs.find(name);
  return found == typedefs.end() ? nullptr : &found->second;
}

Storage storage_by_words(const Strings& words) {
  const auto has = [&](const char* word) { return contains(words, word); };
  if (has("void") || words.empty()) return {};
  if (has("_Complex") || has("__int128")) return {Storage::kStructure};
  if (has("_Bool")) return {Storage::kBoolean, 1};
  if (has("float")) return {Storage::kReal, 4, true};
  if (has("double")) return {Storage::kReal, has("long") ? 16 : 8, true};
  if (has("char"))
    return {Storage::kInteger, 1, has("signed") || (!has("unsigned") && std::is_signed_v<char>)};
  if (has("short") || has("long") || has("int") || has("signed") || has("unsigned"))
    return {Storage::kInteger, has("short") ? 2 : has("long") ? 8 : 4, !has("unsigned")};
  return {Storage::kStructure};
}

}  // namespace

Type made_constant(Type type) {
  if (type.function) return type;
  if (type.stars.empty() || (type.array && type.stars == "*")) {
    type.constant = true;
  } else if (type.array) {
    type.stars.insert(type.stars.rfind('*'), "const ");
  } else if (trim(type.stars).ends_with('*')) {
    type.stars += "const ";
  }
  return type;
}

Type common_type(Storage left, Storage right) {
  if (left.kind == Storage::kReal || right.kind == Storage::kReal) {
    const auto is_wide = [](Storage side) { return side.kind == Storage::kReal && side.size > 4; };
    return {is_wide(left) || is_wide(right) ? "double" : "float"};
  }
  const long size = std::max({left.size, right.size, 4L});
  const bool is_unsigned = (left.size == size && !left.is_signed) || (right.size == size && !right.is_signed);
  return {size > 4 ? (is_unsigned ? "unsigned long" : "long") : (is_unsigned ? "unsigned int" : "int")};
}

Type Typing::expanded(Type type) const {
  for (int step = 0; step < kLongestTypedefChain && type.stars.empty() && !type.function; ++step) {
    const Type* target = type.base == "jmp_buf" ? nullptr : find_in(facts_.types.typedefs, type.base);
    if (target == nullptr) target = find_in(standard_typedefs(), type.base);
    if (target == nullptr) break;
    type = type.constant ? made_constant(*target) : *target;
  }
  return type;
}

Storage Typing::basic_storage(const std::string& name) const {
  if (name == "FuzzBytes") return {Storage::kStructure, 2 * kWord};
  if (name == "struct __jmp_buf_tag") return {Storage::kStructure, sizeof(std::jmp_buf)};
  const long size = facts_.types.size_of({name});
  // The facts give a signed enum as another name of its integer, so it does not come here.
  if (name.starts_with("enum ")) return {Storage::kInteger, size > 0 ? size : 4};
  const Storage plain = storage_by_words(split(name));
  return plain.kind == Storage::kStructure ? Storage{Storage::kStructure, size} : plain;
}

Storage Typing::storage(const Type& type) const {
  if (type.array && !type.function)
    return {Storage::kArray, std::atol(type.extent.c_str()) * storage(pointee(type)).size};
  if (type.function || !type.stars.empty()) return {Storage::kPointer, kWord};
  if (const auto known = storages_.find(type.base); known != storages_.end()) return known->second;
  const Type real = expanded(type);
  const Storage found = real.function || !real.stars.empty() ? storage(real) : basic_storage(real.base);
  return storages_[type.base] = found;
}

Type Typing::decayed(const Type& type) const {
  if (storage(type).kind != Storage::kArray) return type;
  Type pointer = expanded(type);
  pointer.array = false;
  pointer.extent.clear();
  return pointer;
}

Type Typing::pointee(const Type& pointer) const {
  const Type type = expanded(pointer);
  if (type.function || type.stars.empty()) return {};
  return {type.base, type.constant, type.stars.substr(0, type.stars.rfind('*'))};
}

bool Typing::is_constant(const Type& type) const {
  const Type real = expanded(type);
  if (real.function) return false;
  if (real.array) return is_constant(pointee(real));
  return real.stars.empty() ? real.constant : has_text(real.stars.substr(real.stars.rfind('*')), "const");
}

std::string Typing::canonical(const Type& type) const {
  const Type real = expanded(type);
  if (real.function) {
    std::string text = "(" + canonical(real.result()) + ":";
    for (const facts::Variable& parameter : real.parameters) text += canonical(parameter.type) + ",";
    return text + (real.variadic ? "...)" : ")");
  }
  if (real.stars.empty()) return real.base;
  const Type inner = expanded(pointee(real));
  // A typedef may name a function or a pointer to one, and the facts do not say which.
  if (inner.function) return canonical(inner);
  return canonical(inner) + (inner.array ? "[" + inner.extent + "]" : "") +
         (is_constant(inner) ? " const*" : "*");
}

Type Typing::structure_of(const Type& owner) const {
  return expanded(storage(owner).is_address() ? pointee(owner) : owner);
}

const facts::Variable* Typing::field(const Type& owner, const std::string& name) const {
  static const facts::Variable data = {"data", {"uint8_t", true, "*"}};
  static const facts::Variable size = {"size", {"size_t"}, kWord};
  const Type structure = structure_of(owner);
  if (!structure.stars.empty() || structure.function) return nullptr;
  if (structure.base == "FuzzBytes") return name == "data" ? &data : name == "size" ? &size : nullptr;
  return facts_.types.field(structure.base, name);
}

Signature Typing::signature_of(const Type& function) const {
  Signature signature = {.result = function.result(), .variadic = function.variadic};
  for (const facts::Variable& parameter : function.parameters) signature.parameters.push_back(parameter.type);
  return signature;
}

const Signature* Typing::signature(const std::string& name) const {
  if (const auto known = signatures_.find(name); known != signatures_.end()) return &known->second;
  if (const Helper* helper = find_helper(name))
    return helper->type.function ? &(signatures_[name] = signature_of(helper->type)) : nullptr;
  const facts::Function* function = facts_.find(name);
  if (function == nullptr) return nullptr;
  Signature& signature = signatures_[name] = {function->result, {}, function->variadic, function};
  for (const facts::Parameter& parameter : function->parameters)
    signature.parameters.push_back(parameter.type);
  return &signature;
}

}  // namespace lorimer::program

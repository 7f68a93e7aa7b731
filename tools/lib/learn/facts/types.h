// C types as written, and what they are once typedefs are followed.
#pragma once

#include <map>

#include "base/record.h"
#include "base/text.h"

namespace lorimer::facts {

struct Variable;

struct Type {
  /// "unsigned char", "struct node" or a typedef's name. An unnamed structure is "struct (owner)".
  std::string base;
  bool constant = false;
  /// The pointer part as written, such as "*const *". An array counts as a pointer.
  std::string stars;
  bool array = false;
  /// An array's number of items as written, if that is made of numbers alone.
  std::string extent;
  /// A function or a pointer to one; the fields above then describe its result.
  bool function = false;
  std::vector<Variable> parameters;
  bool variadic = false;
  LORIMER_SPARSE_FIELDS(base, constant, stars, array, extent, function, parameters, variadic)

  /// A C declaration of `name`; with no name, the type's spelling.
  std::string declare(std::string_view name = "") const;
  Type result() const;
};

struct Variable {
  std::string name;
  Type type;
  /// Of a field of a public structure, in bytes.
  long offset = 0;
  bool bit_field = false;
  LORIMER_SPARSE_FIELDS(name, type, offset, bit_field)
};

/// A type with its typedefs followed.
struct Shape {
  enum Base { kUnknown, kVoid, kByte, kInteger, kReal, kEnum, kStructure, kOpaque, kFile, kFunction };

  Base base = kUnknown;
  int pointers = 0;
  bool constant = false;
  bool is_signed = false;
  /// The key of a structure or an enum, or the name of a typedef of `void *` (kOpaque).
  std::string name;
  /// Of a kFunction.
  const Type* signature = nullptr;

  bool is(Base wanted, int depth = 0) const { return base == wanted && pointers == depth; }
  bool is_number() const { return pointers == 0 && (base == kByte || base == kInteger || base == kEnum); }
  bool is_bytes() const { return is(kByte, 1) || is(kVoid, 1); }
  bool is_object() const { return base == kStructure || base == kOpaque; }
};

struct Types {
  std::map<std::string, Type> typedefs;
  /// Structures and unions whose fields are known.
  std::map<std::string, std::vector<Variable>> structures;
  std::map<std::string, Strings> enums;
  /// In bytes, by the key of a complete structure or enum, or a basic type's name such as "unsigned long".
  std::map<std::string, long> sizes;
  LORIMER_FIELDS(typedefs, structures, enums, sizes)

  /// What `sizeof` gives; 0 for void and for an incomplete type. An array with an extent counts whole.
  long size_of(const Type& type) const;
  Shape shape_of(const Type& type) const;
  const Variable* field(const std::string& structure, std::string_view name) const;

  /// The type that `pointer` points to, spelt with the API's own names.
  Type pointee(const Type& pointer) const;

  /// What people call a structure: its typedef's name if it has one.
  std::string display_name(const std::string& key) const;
};

}  // namespace lorimer::facts

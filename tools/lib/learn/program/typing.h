// What C makes of a type: how it is stored, what it points to, and when it is another's equal.
#pragma once

#include <unordered_map>

#include "learn/facts/facts.h"

namespace lorimer::program {

struct Storage {
  enum Class { kVoid, kBoolean, kInteger, kReal, kPointer, kArray, kStructure };

  Class kind = kVoid;
  /// 0 if the type is incomplete.
  long size = 0;
  bool is_signed = false;

  bool operator==(const Storage&) const = default;
  bool is_whole() const { return kind == kBoolean || kind == kInteger; }
  bool is_number() const { return is_whole() || kind == kReal; }
  bool is_address() const { return kind == kPointer || kind == kArray; }
  bool is_scalar() const { return is_number() || is_address(); }
  bool is_aggregate() const { return kind == kArray || kind == kStructure; }
};

struct Signature {
  facts::Type result;
  std::vector<facts::Type> parameters;
  bool variadic = false;
  /// Null for a helper or a routine.
  const facts::Function* function = nullptr;
};

/// It remembers its answers, so keep one for many programs, and one for each thread.
class Typing {
 public:
  explicit Typing(const facts::Facts& facts) : facts_(facts) {}

  const facts::Facts& facts() const { return facts_; }

  Storage storage(const facts::Type& type) const;
  /// With typedefs followed until a pointer, an array, a function or no typedef is left.
  facts::Type expanded(facts::Type type) const;
  /// An array as the pointer that it is passed as; any other type unchanged.
  facts::Type decayed(const facts::Type& type) const;
  /// It keeps its `const`.
  facts::Type pointee(const facts::Type& pointer) const;
  /// Whether a place of this type cannot be assigned to.
  bool is_constant(const facts::Type& type) const;
  /// The same text for types that are the same but for an outermost `const`.
  std::string canonical(const facts::Type& type) const;

  /// The structure that `owner` is or points to.
  facts::Type structure_of(const facts::Type& owner) const;
  const facts::Variable* field(const facts::Type& owner, const std::string& name) const;

  Signature signature_of(const facts::Type& function) const;
  /// Of a helper or a public function; null if there is none.
  const Signature* signature(const std::string& name) const;

 private:
  Storage basic_storage(const std::string& name) const;

  const facts::Facts& facts_;
  mutable std::unordered_map<std::string, Storage> storages_;
  mutable std::unordered_map<std::string, Signature> signatures_;
};

facts::Type made_constant(facts::Type type);

/// The type in which C works on two numbers.
facts::Type common_type(Storage left, Storage right);

}  // namespace lorimer::program

// A C++ API as its headers and clients declare it, before it is lowered to C.
#pragma once

#include "learn/facts/facts.h"

namespace lorimer::facts::cxx {

/// A canonical type.
struct CxxType {
  /// kOther is whatever a harness cannot name or make, such as a client's own class.
  enum Kind { kOther, kVoid, kNumber, kEnum, kClass, kFunction };
  enum Reference { kNone, kLeft, kRight };

  Kind kind = kOther;
  /// Without qualifiers, stars and references.
  std::string name;
  /// Of what the stars lead to.
  bool constant = false;
  int pointers = 0;
  Reference reference = kNone;
  /// The template that it is an instance of, such as "std::vector".
  std::string family;
  /// Its template arguments. Of a function, the result and then the parameters.
  std::vector<CxxType> arguments;

  /// Without the reference.
  std::string spelt() const;
  std::string declare(const std::string& variable = "") const;
  bool is_byte() const;
};

struct CxxParameter {
  std::string name;
  CxxType type;
  bool optional = false;
  /// Its default, as ClientCall::arguments would hold it.
  std::string usual;
};

struct Callable {
  Way way = Way::kFunction;
  /// The class that it is called on, or that it constructs.
  std::string owner;
  std::string callee;
  /// Its node of Facts::code.
  std::string key;
  std::vector<CxxParameter> parameters;
  CxxType result;
  bool constant = false;
  bool never_throws = false;
  bool is_instance = false;
  bool deprecated = false;
  std::string header;
  int line = 0;
  std::string doc;
};

/// What the compiler answers about a class.
struct Traits {
  bool constructible = false;
  bool destructible = false;
  bool testable = false;
  bool iterator = false;
  /// A string converts to it by itself.
  bool textual = false;
  /// The byte that it is a view of, as a span is. Empty if it is none.
  std::string viewed;
  /// What a range-based loop yields.
  CxxType item;
  /// Of a pair.
  std::vector<CxxParameter> halves;
};

struct CxxClass {
  /// It is declared in the public headers.
  bool ours = false;
  /// The public ones.
  Strings bases;
  std::vector<CxxParameter> fields;
  /// The pure virtual methods that it has or inherits.
  std::map<std::string, Callable> pure;
  /// Set once the compiler has been asked.
  std::optional<Traits> traits;
};

/// A client's call, with its arguments as C++ counts them. The object comes first.
struct Site {
  size_t callable = 0;
  ClientCall call;
};

struct Model {
  /// With the constants, families and enums so far.
  Facts facts;
  std::map<std::string, CxxClass> classes;
  std::vector<Callable> callables;
  /// By USR, the index of each callable.
  std::map<std::string, size_t> known;
  /// For an instance of a template, the name that the project gives it.
  std::map<std::string, std::string> aliases;
  /// For a constant that joins others, those.
  std::map<std::string, Strings> composites;
  /// The calls of each function of a client, by its place.
  std::vector<std::pair<std::string, std::vector<Site>>> clients;
  /// The names of all functions and methods in the headers, those of templates too.
  std::set<std::string> member_names;
  /// Classes that the library throws, and that its clients catch.
  std::set<std::string> thrown;
  std::set<std::string> caught;

  /// The class and its bases, the nearest first.
  Strings ancestry(const std::string& name) const;
};

/// The key of the structure that stands for a class.
std::string structure_for(const std::string& name);

}  // namespace lorimer::facts::cxx

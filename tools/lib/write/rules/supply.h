// The arguments of one call, and the variables behind them.
#pragma once

#include "write/rules/cast.h"

namespace lorimer::rules {

/// An object or a block of memory that the call hands back.
struct Product {
  const flow::Slot* slot;
  plan::Handle handle;
};

/// An object that the call is given.
struct Given {
  const flow::Slot* slot;
  plan::Handle handle;
};

struct Supply {
  /// By the function's parameters; empty where its macro supplies one.
  Strings arguments;
  /// The same for preconditions, which must not take a reference of their own.
  std::map<size_t, std::string> unretained;
  /// Once, and before each call.
  plan::Steps setup;
  plan::Steps before;
  std::vector<plan::Routine> routines;
  std::vector<Given> given;
  std::vector<Product> products;
  /// Where the call writes bytes, and how many it can.
  std::string output;
  std::string capacity;
  /// After the call, how many bytes it wrote and how many of its input it took, if an argument tells.
  std::string written;
  std::string taken;
};

/// The code with the arguments in place of $0, $1...
std::string with_arguments(std::string code, const Strings& arguments);

/// Whether the function takes its input piece by piece. Each piece is then the variable `chunk`; a whole
/// input is `input`.
bool is_chunked(const Cast& cast, const flow::Label& label);

/// Whether another function is given what this one writes.
bool is_undone(const Cast& cast, const flow::Label& label);

/// Throws an Error that says why, if some argument cannot be had.
Supply supply(const Cast& cast, const stages::Document& document);

}  // namespace lorimer::rules

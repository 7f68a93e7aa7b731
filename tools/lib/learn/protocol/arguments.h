// One call's arguments, as its standing hypotheses want them.
#pragma once

#include "learn/protocol/setting.h"

namespace lorimer::protocol {

struct Product {
  Handle handle;
  const contracts::Hypothesis* hypothesis = nullptr;
  /// It lies in the caller's memory, so it is never NULL.
  bool in_place = false;
};

/// The parts run in this order. In a loop, only `fresh` and the call repeat.
struct Supply {
  program::Statements choices;
  /// The call is skipped unless these hold.
  program::Expressions conditions;
  program::Statements buffers;
  program::Statements fresh;
  program::Expressions arguments;

  /// Those that come through the arguments.
  std::vector<Product> products;
  /// The result is its constant argument, seen as a base class.
  bool is_constant = false;
  /// Variables of the objects that the call takes over.
  Strings consumed;
  Strings consumed_on_success;
  /// How much of the document it took, if it tells.
  program::Expression progress;
  /// By parameter or field: what stands there after the call, and the bytes that an output has room for.
  std::map<std::string, program::Expression> told;
  std::map<std::string, program::Expression> rooms;
};

/// The document that a call is given, and whether no more follows.
struct Feed {
  program::Expression bytes = program::variable("input");
  program::Expression is_last = program::number(1);
  /// Nothing depends on the call's choices, so it keeps to the defaults.
  bool plain = false;
};

/// The objects must be in scope. Throws Unfit.
Supply supply(Setting& setting, const contracts::Contract& contract, const Feed& feed = {});

/// How a pointer to an object is declared, given a type that leads to it through `levels` more pointers.
facts::Type variable_type(const contracts::Api& api, facts::Type type, int levels);

}  // namespace lorimer::protocol

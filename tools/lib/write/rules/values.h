// The legal values of a setting or a name, as C expressions. The trailer
// chooses among them, and its zeros give the value that callers usually pass.
#pragma once

#include "write/rules/cast.h"

namespace lorimer::rules {

/// One parameter of one function.
struct Place {
  const facts::Function& function;
  size_t position;
  /// Only the usual value is wanted.
  bool plain = false;

  const facts::Parameter& parameter() const { return function.parameters[position]; }
};

/// Whether all that the function does is to cap a size. Its settings get low constants.
bool sets_limit(const flow::Label& label);

/// Whether it installs a callback that can end long work. That is always installed, and called often.
bool watches_progress(const flow::Label& label);

/// Whether it sets what happens when a checksum is wrong.
bool governs_checksums(const std::string& function);

std::string selector_for(const flow::Api& api, const Place& place);

std::string setting_for(const flow::Api& api, const Place& place);

/// NULL, or one of a program's options that only make it tell more. Others may change files.
std::string option_for(const flow::Api& api, const Place& place);

/// A constant that tells a stream that no more input follows. Empty if the parameter has none.
std::string finishing_value(const flow::Api& api, const Place& place);

/// `essential` says that the call must succeed for the harness to get anywhere.
std::string name_for(const flow::Api& api, const Place& place, bool essential);

/// For a field of a structure of options. Empty if it is best left at zero.
std::string setting_for(const flow::Api& api, const facts::Variable& field);

}  // namespace lorimer::rules

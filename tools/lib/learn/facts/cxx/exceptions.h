// Which exceptions are a library's way to refuse, and which calls may throw them.
#pragma once

#include "learn/facts/cxx/model.h"
#include "learn/facts/preprocess.h"

namespace lorimer::facts::cxx {

/// The roots of the library's own public exceptions, and the standard ones that its headers document, that
/// its clients catch, or that it throws to report bad data. Never so wide a class as std::exception.
Strings ordinary_exceptions(const Model& model, const Strings& public_files, Originals& originals);

/// The nodes from which a `throw` can be reached.
std::set<std::string> throwers(const std::map<std::string, Code>& code);

}  // namespace lorimer::facts::cxx

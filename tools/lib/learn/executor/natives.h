// The thunks of a C++ API. Each makes one call as a harness would spell it, with its objects on the heap.
#pragma once

#include "learn/executor/thunks.h"

namespace lorimer::executor {

Thunk native_thunk(const facts::Function& function, const facts::Facts& facts);

/// C++ that defines them.
std::string natives_source(const project::Project& project, const std::vector<Thunk>& thunks);

/// For -fsanitize-coverage-ignorelist: the standard library's templates are no code of the project's.
inline constexpr std::string_view kStandardFunctions =
    "fun:_ZNSt*\nfun:_ZNKSt*\nfun:_ZSt*\nfun:_ZN9__gnu_cxx*\nfun:_ZNK9__gnu_cxx*\nfun:*fuzz_*\nfun:*lorimer_*"
    "\n";

}  // namespace lorimer::executor

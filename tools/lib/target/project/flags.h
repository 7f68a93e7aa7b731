// The compiler flags that OSS-Fuzz uses, defined once for every build that Lorimer makes.
#pragma once

#include "base/text.h"
#include "target/project/layout.h"

namespace lorimer::project {

/// What every build gets, whatever its sanitizer and engine.
Strings base_flags();

/// Keeps a program at a fixed address. With vm.mmap_rnd_bits=32 the kernel may load any other where a
/// sanitizer before LLVM 18 wants its own memory, and it dies at its start.
Strings fixed_address_flags();

Strings address_flags();
Strings undefined_flags();

Strings coverage_flags();
/// With these too, the counts can be kept in a mapped file, so that they survive a crash.
Strings surviving_count_flags();

/// All the flags with which `prepare` builds one tree.
Strings compiler_flags(Variant variant);

}  // namespace lorimer::project

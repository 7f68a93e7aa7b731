#include "target/project/flags.h"

namespace lorimer::project {

Strings base_flags() {
  // OSS-Fuzz's list names warnings that older compilers lack, hence the last flag.
  return split(
      "-O1 -fno-omit-frame-pointer -gline-tables-only -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION "
      "-Wno-error=incompatible-function-pointer-types -Wno-error=int-conversion "
      "-Wno-error=deprecated-declarations -Wno-error=implicit-function-declaration -Wno-error=implicit-int "
      "-Wno-error=vla-cxx-extension -Wno-unknown-warning-option");
}

Strings fixed_address_flags() {
  return {"-no-pie", "-Wno-unused-command-line-argument"};
}

Strings address_flags() {
  return {"-fsanitize=address", "-fsanitize-address-use-after-scope"};
}

Strings undefined_flags() {
  const std::string checks =
      "array-bounds,bool,builtin,enum,function,integer-divide-by-zero,null,object-size,return,"
      "returns-nonnull-attribute,shift,signed-integer-overflow,unreachable,vla-bound,vptr";
  return {"-fsanitize=" + checks + ",unsigned-integer-overflow", "-fno-sanitize-recover=" + checks};
}

Strings coverage_flags() {
  return split(
      "-fprofile-instr-generate -fcoverage-mapping -pthread -Wl,--no-as-needed -Wl,-ldl -Wl,-lm "
      "-Wno-unused-command-line-argument");
}

Strings surviving_count_flags() {
  return {"-mllvm", "-runtime-counter-relocation"};
}

Strings compiler_flags(Variant variant) {
  Strings flags = base_flags();
  if (variant == Variant::kCoverage) {
    append(flags, coverage_flags());
    append(flags, surviving_count_flags());
  } else {
    append(flags, address_flags());
    append(flags, fixed_address_flags());
    flags.emplace_back("-fsanitize=fuzzer-no-link");
  }
  return flags;
}

}  // namespace lorimer::project

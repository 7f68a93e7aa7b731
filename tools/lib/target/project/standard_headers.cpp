#include "target/project/standard_headers.h"

#include "base/text.h"

namespace lorimer::project {
namespace {

const Strings& standard_headers() {
  static const Strings names = split(
      "alloca.h assert.h ctype.h endian.h errno.h fcntl.h features.h float.h inttypes.h limits.h locale.h "
      "math.h setjmp.h signal.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h strings.h "
      "time.h unistd.h wchar.h sys/mman.h sys/stat.h sys/types.h");
  return names;
}

}  // namespace

bool is_standard_header(const Path& name) {
  return contains(standard_headers(), name.string());
}

std::string include_option(const Path& folder) {
  const auto is_there = [&](const std::string& name) { return fs::exists(folder / name); };
  return std::ranges::any_of(standard_headers(), is_there) ? "-idirafter" : "-I";
}

}  // namespace lorimer::project

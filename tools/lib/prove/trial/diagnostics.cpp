#include "prove/trial/diagnostics.h"

namespace lorimer::trial {

Outcome with_strict_pointers(Outcome compiled, std::string_view ours) {
  Strings lines = lines_of(compiled.err);
  for (std::string& line : lines) {
    if (!line.starts_with(ours) || !line.ends_with("[-Wincompatible-pointer-types]")) continue;
    line = replace_all(line, ": warning: ", ": error: ");
    compiled.status = 1;
  }
  compiled.err = join(lines, "\n");
  return compiled;
}

}  // namespace lorimer::trial

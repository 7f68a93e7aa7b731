#include "base/copy.h"

#include "base/process.h"

namespace lorimer {

void copy_folder(const Path& from, const Path& to) {
  run_checked(
      {.arguments = {"cp", "--archive", "--reflink=auto", "--no-target-directory", fs::canonical(from), to}});
}

}  // namespace lorimer

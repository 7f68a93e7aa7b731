#include "prove/harness/description.h"

#include "base/json.h"

namespace lorimer::harness {

Description load_description(const Path& file) {
  return load<Description>(file);
}

Path source_of(const Path& directory, const std::string& target) {
  return directory / (target + (fs::exists(directory / (target + ".cc")) ? ".cc" : ".c"));
}

bool is_target_source(const Path& file) {
  return file.stem().string().ends_with("_fuzzer") && (file.extension() == ".c" || file.extension() == ".cc");
}

}  // namespace lorimer::harness

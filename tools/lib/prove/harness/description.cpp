#include "prove/harness/description.h"

#include "base/json.h"

namespace lorimer::harness {

Description load_description(const Path& file) {
  return load<Description>(file);
}

}  // namespace lorimer::harness

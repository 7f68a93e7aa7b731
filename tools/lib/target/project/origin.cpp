#include "target/project/origin.h"

#include "base/json.h"

namespace lorimer::project {

Origin load_origin(const Layout& layout) {
  return load<Origin>(layout.origin());
}

void save_origin(const Layout& layout, const Origin& origin) {
  save(layout.origin(), origin);
}

}  // namespace lorimer::project

#include "measure/mutation/figures.h"

#include "base/json.h"

namespace lorimer::mutation {

Figures load_figures(const Path& file) {
  return fs::is_regular_file(file) ? load<Figures>(file) : Figures{};
}

void save_figures(const Path& file, const Figures& figures) {
  save(file, figures);
}

}  // namespace lorimer::mutation

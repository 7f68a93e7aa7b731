#include "prompted/options.h"

#include "base/json.h"

namespace lorimer::prompted {

std::vector<Option> with_model_options(std::vector<Option> options) {
  append(options, {{"model", "a model's profile as JSON, such as settings/model.json"},
                   {"tokens", "the work directory's budget of tokens; 0 for none", Option::kValue, "0"}});
  return options;
}

std::unique_ptr<model::Client> client_for(const Arguments& arguments, const project::Layout& layout) {
  if (!arguments.has("model")) return nullptr;
  return std::make_unique<model::Client>(load<model::Profile>(arguments.path("model")),
                                         model::Account(layout.root() / "model", arguments.number("tokens")));
}

}  // namespace lorimer::prompted

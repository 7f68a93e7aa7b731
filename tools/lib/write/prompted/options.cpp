#include "write/prompted/options.h"

#include "base/json.h"

namespace lorimer::prompted {

std::vector<Option> with_model_options(std::vector<Option> options) {
  append(options, {{"model", "a model's profile as JSON, such as settings/model.json"},
                   {"tokens", "the work directory's budget of tokens; 0 for none", Option::kValue, "0"}});
  return options;
}

std::unique_ptr<model::Client> client_for(const Path& profile, long tokens, const project::Layout& layout) {
  if (profile.empty()) return nullptr;
  return std::make_unique<model::Client>(load<model::Profile>(profile),
                                         model::Account(layout.root() / "model", tokens));
}

std::unique_ptr<model::Client> client_for(const Arguments& arguments, const project::Layout& layout) {
  return client_for(arguments.path("model"), arguments.number("tokens"), layout);
}

}  // namespace lorimer::prompted

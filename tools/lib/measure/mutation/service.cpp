#include "measure/mutation/service.h"

#include "base/json.h"
#include "measure/mutation/server.h"
#include "write/model/local.h"

namespace lorimer::mutation {
namespace {

constexpr auto kSocketName = "mutator.sock";

}  // namespace

Source prepare_source(const model::Choice& choice, const std::string& base_model, const Path& adapter) {
  if (const auto chosen = model::choose_profile(choice)) {
    if (!adapter.empty()) {
      throw Error("{}: an adapter is served by the local model; leave LLM and LLM_URL out", adapter.string());
    }
    const model::Profile profile = model::probe(*chosen, "fuzzing inputs");
    return {.model = profile.model, .profile = profile};
  }
  const Strings command = model::prepare_local_model(base_model, adapter);
  Source source = {.model = model::local_model_name(command), .local_command = command};
  if (!adapter.empty()) {
    source.adapter = fs::absolute(adapter);
    const Path record = adapter / "training.json";
    if (fs::exists(record)) source.trained_on = read_document(record).value("sources", Strings{});
  }
  return source;
}

Service::Service(const Source& source, const Path& folder) : figures_file_(figures_file(folder)) {
  if (source.is_local())
    local_model_ = std::make_unique<model::LocalServer>(source.local_command, folder / "model.log");
  model::Profile profile = local_model_ ? local_model_->profile() : source.profile.value();
  profile.model = source.model;
  server_ = std::make_unique<Server>(profile, ServerOptions{socket_folder_ / kSocketName, figures_file_});
}

Service::Service(const std::map<std::string, Path>& makers, const Path& folder, long seed)
    : figures_file_(figures_file(folder)),
      makers_(makers),
      server_(std::make_unique<Server>(std::nullopt, ServerOptions{.socket = socket_folder_ / kSocketName,
                                                                   .figures = figures_file_,
                                                                   .makers = makers,
                                                                   .seed = seed})) {}

Service::~Service() = default;

Environment Service::environment(const std::string& target, const harness::Description& harness) const {
  if (!makers_.empty() && !makers_.contains(target)) return {};
  return {{"AFL_CUSTOM_MUTATOR_LIBRARY", resource("build/lib/liblorimer-mutator.so")},
          {"LORIMER_MUTATOR_SOCKET", socket_folder_ / kSocketName},
          {"LORIMER_MUTATOR_MAKER", makers_.empty() ? "" : target},
          {"LORIMER_MUTATOR_FORMAT", harness.input_format},
          {"LORIMER_MUTATOR_ENCODING", name_of(harness.text ? Encoding::kText : Encoding::kHex)},
          {"LORIMER_MUTATOR_TRAILER", std::to_string(harness.trailer)}};
}

Figures Service::finish() {
  server_->stop();
  Figures figures = server_->figures();
  if (local_model_) figures.model_cpu_seconds += local_model_->stop();
  save_figures(figures_file_, figures);
  return figures;
}

}  // namespace lorimer::mutation

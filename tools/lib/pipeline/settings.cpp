#include "pipeline/settings.h"

#include "base/json.h"
#include "base/tool.h"
#include "project/recipe.h"

namespace lorimer::pipeline {
namespace {

bool is_within(const Path& path, const Path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

void check_project(const std::string& name) {
  if (name.empty()) {
    throw UsageError("PROJECT= is missing. Give any name with SOURCE=folder, or one of: {}",
                     join(project::known_projects(), " "));
  }
  project::check_project_name(name);
  if (name == "dataset" || name == "evaluations") {
    throw UsageError("PROJECT={}: Lorimer keeps other results under that name", name);
  }
}

std::string checked_source(const std::string& source, const project::Layout& layout) {
  if (!fs::exists(source)) {
    if (has_text(source, ":") && !source.starts_with('-')) return source;
    throw UsageError("SOURCE={}: there is no such folder, and it is not a git URL", source);
  }
  const Path folder = fs::canonical(source);
  if (is_within(folder, layout.root())) {
    throw UsageError("SOURCE={} lies in the folder that Lorimer rewrites; give another WORKDIR", source);
  }
  return folder;
}

std::string checked_recipe(const std::string& recipe) {
  if (!fs::is_regular_file(recipe)) throw UsageError("RECIPE={}: there is no such file", recipe);
  return fs::canonical(recipe);
}

bool checked_upstream(const std::string& text) {
  if (contains(Strings{"1", "yes", "true", "on"}, lower(text))) return true;
  if (contains(Strings{"0", "no", "false", "off"}, lower(text))) return false;
  throw UsageError("UPSTREAM={}: expected 1 or 0", text);
}

std::string checked_function(const std::string& name) {
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (std::all_of(name.begin(), name.end(), is_plain)) return name;
  throw UsageError("FUNCTION={}: expected the name of a C function", name);
}

double checked_budget(const std::string& text) {
  try {
    return parse_duration(text);
  } catch (const Error& error) {
    throw UsageError("BUDGET: {}", error.what());
  }
}

template <class Part>
Part load_part(const Path& file) {
  return fs::exists(file) ? load<Part>(file) : Part{};
}

void store_part(const Path& file, Json part) {
  part["format"] = kFormat;
  write_if_changed(file, json_text(part) + "\n");
}

}  // namespace

project::Layout locate(const Request& request) {
  check_project(request.project);
  project::Layout layout(Path(request.workdir) / request.project);
  const bool ours = fs::exists(layout.settings("source").parent_path()) || fs::exists(layout.origin());
  if (!ours && fs::exists(layout.root()) && !fs::is_empty(layout.root())) {
    throw UsageError("{} holds files that are not Lorimer's; give another WORKDIR", layout.root().string());
  }
  return layout;
}

Settings resolve(const Request& request) {
  const project::Layout layout = locate(request);
  const bool in_dataset = contains(project::known_projects(), request.project);
  const Settings stored = load_settings(layout);
  Settings settings = request.keep ? stored : Settings{};
  SourceSettings& source = settings.source;

  if (!in_dataset && request.source.empty()) source = stored.source;
  if (!request.source.empty()) source.source = checked_source(request.source, layout);
  if (!request.recipe.empty()) source.recipe = checked_recipe(request.recipe);
  if (!request.upstream.empty()) source.upstream = checked_upstream(request.upstream);
  if (!in_dataset && source.source.empty() && source.recipe.empty()) {
    throw UsageError("unknown project \"{}\". Give its SOURCE=folder, or choose one of: {}", request.project,
                     join(project::known_projects(), " "));
  }

  source.workdir = fs::weakly_canonical(fs::absolute(request.workdir));

  if (!request.function.empty()) settings.triplets.function = checked_function(request.function);
  if (!request.seed.empty()) settings.harnesses.seed = Arguments({{"SEED", {request.seed}}}).number("SEED");
  if (!request.budget.empty()) settings.budget.cpu_seconds = checked_budget(request.budget);
  return settings;
}

Settings load_settings(const project::Layout& layout) {
  return {.source = load_part<SourceSettings>(layout.settings("source")),
          .triplets = load_part<TripletSettings>(layout.settings("triplets")),
          .harnesses = load_part<HarnessSettings>(layout.settings("harnesses")),
          .budget = load_part<BudgetSettings>(layout.settings("budget"))};
}

void store_settings(const project::Layout& layout, const Settings& settings) {
  store_part(layout.settings("source"), settings.source);
  store_part(layout.settings("triplets"), settings.triplets);
  store_part(layout.settings("harnesses"), settings.harnesses);
  store_part(layout.settings("budget"), settings.budget);
}

std::string shell_exports(const Settings& settings) {
  return fmt::format("export WORKDIR={} SOURCE={} RECIPE={} UPSTREAM={} FUNCTION={} SEED={}\n",
                     shell_quote(settings.source.workdir), shell_quote(settings.source.source),
                     shell_quote(settings.source.recipe), settings.source.upstream ? "1" : "",
                     settings.triplets.function, settings.harnesses.seed);
}

}  // namespace lorimer::pipeline

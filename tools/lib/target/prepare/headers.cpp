#include "target/prepare/headers.h"

#include "base/process.h"
#include "target/prepare/file_kinds.h"
#include "target/prepare/linking.h"
#include "target/project/flags.h"

namespace lorimer::prepare {
namespace {

Outcome compile(const project::Layout& layout, const project::Recipe& recipe, const Strings& options) {
  const project::Project settings = header_settings(recipe);
  Command command = {.arguments = {"clang", "-w", "-ferror-limit=3", "-x", name_of(settings.language), "-"}};
  append(command.arguments, project::base_flags());
  append(command.arguments, project::client_flags(settings, layout.tree(project::Variant::kAddress)));
  append(command.arguments, options);
  for (const std::string& header : recipe.headers) command.input += fmt::format("#include <{}>\n", header);
  return run(command);
}

}  // namespace

project::Project header_settings(const project::Recipe& recipe) {
  return {.headers = recipe.headers,
          .include_dirs = recipe.include_dirs.empty() ? Strings{"."} : recipe.include_dirs,
          .defines = recipe.defines,
          .language = recipe.language == "c++" ? project::Language::kCxx : project::Language::kC,
          .standard = recipe.standard};
}

HeaderTrial try_headers(const project::Layout& layout, const project::Recipe& recipe) {
  const Path tree = layout.tree(project::Variant::kAddress);
  const Outcome outcome = compile(layout, recipe, {"-fsyntax-only", "-H"});
  HeaderTrial trial;
  for (const std::string& line : lines_of(outcome.err)) {
    const Path file = Path(line.substr(line.find(' ') + 1)).lexically_normal();
    if (!line.starts_with(".")) {
      if (!outcome.ok()) trial.errors += line + "\n";
    } else if (is_below(file, tree)) {
      add_once(trial.files, file.lexically_relative(tree));
    }
  }
  return trial;
}

bool repeats_library(const project::Layout& layout, const project::Recipe& recipe) {
  const Scratch scratch;
  compile(layout, recipe, {"-O0", "-c", "-o", scratch / "headers.o"});
  const std::set<std::string> names = symbols_of(scratch / "headers.o").exclusive;
  return !names.empty() && std::ranges::any_of(recipe.libraries, [&](const std::string& library) {
    return count_common(names, symbols_of(layout.tree(project::Variant::kCoverage) / library).exclusive) > 0;
  });
}

}  // namespace lorimer::prepare

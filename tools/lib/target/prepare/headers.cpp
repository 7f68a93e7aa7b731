#include "target/prepare/headers.h"

#include "base/process.h"
#include "target/prepare/file_kinds.h"
#include "target/project/flags.h"

namespace lorimer::prepare {

project::Project header_settings(const project::Recipe& recipe) {
  return {.headers = recipe.headers,
          .include_dirs = recipe.include_dirs.empty() ? Strings{"."} : recipe.include_dirs,
          .defines = recipe.defines,
          .language = recipe.language == "c++" ? project::Language::kCxx : project::Language::kC,
          .standard = recipe.standard};
}

HeaderTrial try_headers(const project::Layout& layout, const project::Recipe& recipe) {
  const Path tree = layout.tree(project::Variant::kAddress);
  const project::Project settings = header_settings(recipe);
  Command command = {.arguments = split("clang -fsyntax-only -w -ferror-limit=3 -H -x")};
  append(command.arguments, {name_of(settings.language), "-"});
  append(command.arguments, project::base_flags());
  append(command.arguments, project::client_flags(settings, tree));
  for (const std::string& header : recipe.headers) command.input += fmt::format("#include <{}>\n", header);
  const Outcome outcome = run(command);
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

}  // namespace lorimer::prepare

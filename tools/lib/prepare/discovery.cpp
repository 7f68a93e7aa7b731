#include "prepare/discovery.h"

#include "prepare/build.h"
#include "prepare/c_text.h"
#include "prepare/file_kinds.h"

namespace lorimer::prepare {

project::Recipe discover(const project::Layout& layout, const std::string& name, project::Recipe recipe) {
  Strings sources;
  std::string includes;
  for (const Path& file : project_files(layout.source())) {
    if (in_client_folder(file)) continue;
    if (file.extension() == ".c" && !defines_main(read_file(layout.source() / file))) {
      sources.push_back(shell_quote(file.string()));
    } else if (file.extension() == ".h") {
      const std::string folder = file.has_parent_path() ? file.parent_path() : ".";
      recipe.headers.push_back(file.filename());
      add_once(recipe.include_dirs, folder);
      includes += " -I" + shell_quote(folder);
    }
  }
  recipe.libraries = {"lib" + name + ".a"};
  recipe.link_flags = {"-lm"};
  recipe.build = fmt::format(
      "mkdir _objects\n(for source in {}; do $CC{} -c \"$source\" -o \"_objects/${{source//\\//-}}.o\"; "
      "done)\nar rcs lib{}.a _objects/*.o\n",
      join(sources, " "), includes, name);
  reset_trees(layout);
  build_trees(layout, recipe.build);
  return recipe;
}

}  // namespace lorimer::prepare

#include "prepare/headers.h"

#include "base/process.h"
#include "prepare/file_kinds.h"
#include "project/flags.h"

namespace lorimer::prepare {

Strings public_files(const project::Layout& layout, const project::Project& project) {
  const Path tree = layout.tree(project::Variant::kAddress);
  Command command = {.arguments = split("clang -fsyntax-only -w -H -x c -"), .folder = layout.root()};
  append(command.arguments, project::base_flags());
  append(command.arguments, project::client_flags(project, tree));
  for (const std::string& header : project.headers) command.input += fmt::format("#include <{}>\n", header);
  const Outcome outcome = run(command);
  if (!outcome.ok())
    throw Error("{}: the headers do not compile:\n{}", layout.recipe().string(), last_lines(outcome.err, 10));
  Strings files;
  for (const std::string& line : lines_of(outcome.err)) {
    const Path file = Path(line.substr(line.find(' ') + 1)).lexically_normal();
    if (line.starts_with(".") && is_below(file, tree)) add_once(files, file.lexically_relative(tree));
  }
  return files;
}

}  // namespace lorimer::prepare

#include "target/prepare/installation.h"

#include "base/sandbox.h"
#include "target/prepare/build.h"
#include "target/prepare/file_kinds.h"

namespace lorimer::prepare {
namespace {

using project::Variant;

Path below_include(const Path& file) {
  Path rest;
  for (const Path& part : file) rest = part == "include" ? Path() : rest / part;
  return rest;
}

/// The header that was installed as `copy`. The project's own is preferred to the build's copy of it.
Path original_of(const Path& copy, const project::Layout& layout, const std::vector<Path>& headers) {
  const std::string content = read_file(copy);
  Path best;
  int best_score = 0;
  for (const Path& header : headers) {
    if (header.filename() != copy.filename()) continue;
    const bool same = read_file(layout.tree(Variant::kAddress) / header) == content;
    const int score =
        1 + (same ? 4 : 0) + (is_peripheral(header) ? 0 : 2) + (fs::exists(layout.source() / header) ? 1 : 0);
    if (score > best_score) std::tie(best, best_score) = std::pair(header, score);
  }
  return best;
}

}  // namespace

std::string library_name(const Path& file) {
  const std::string name = file.filename();
  return name.ends_with(".a") ? file.stem().string() : name.substr(0, name.find(".so"));
}

Installation try_installing(const project::Layout& layout, const BuildPlan& plan,
                            const std::string& settings) {
  if (plan.install.empty() || (!plan.honours_destdir && why_no_sandbox())) return {};
  const Path tree = layout.tree(Variant::kAddress);
  std::vector<Path> headers = relative_files(tree);
  std::erase_if(headers, [](const Path& file) { return !is_header(file, true); });

  // Not in the work directory, whose path may hold a space that a makefile does not quote.
  const Scratch stage;
  // Some makefiles expect the usual folders to be there.
  for (const char* folder : {"bin", "include", "lib"}) {
    fs::create_directories(stage / folder);
    fs::create_directories(stage / stage.path().relative_path() / folder);
  }
  Command command = build_command(layout, Variant::kAddress, settings + plan.install);
  command.environment["DESTDIR"] = stage.path();
  command.log = layout.log("install");
  fs::remove(command.log);
  run(sandboxed(command, {work_folder(layout, Variant::kAddress), stage.path(), tree}));

  Installation installation;
  for (const Path& file : relative_files(stage.path())) {
    if (is_header(file, true)) {
      const Path original = original_of(stage / file, layout, headers);
      if (!original.empty()) installation.headers.emplace(original, below_include(file));
    } else if (file.extension() == ".a" || has_text(file.filename().string(), ".so")) {
      add_once(installation.libraries, library_name(file));
    } else if (has_word(file.parent_path().filename().string(), "bin sbin games")) {
      installation.programs.push_back(file.filename());
    }
  }
  return installation;
}

}  // namespace lorimer::prepare

#include "target/prepare/material.h"

#include "target/prepare/c_text.h"
#include "target/prepare/file_kinds.h"

namespace lorimer::prepare {
namespace {

constexpr uintmax_t kLargestSample = 1 << 20;

std::vector<Path> permitted_files(const Path& source) {
  std::vector<Path> files = relative_files(source);
  std::erase_if(files, is_off_limits);
  return files;
}

/// The files that include one of `headers`, directly or through others.
std::set<Path> users_of(const Strings& headers, const Path& source) {
  std::multimap<Path, Path> includers;
  for (const Path& file : permitted_files(source)) {
    if (!is_source(file, true) && !is_header(file, true)) continue;
    for (const Path name : included_names(read_file(source / file))) includers.emplace(name.filename(), file);
  }
  std::set<Path> users;
  std::vector<Path> pending(headers.begin(), headers.end());
  while (!pending.empty()) {
    const auto [first, last] = includers.equal_range(pending.back().filename());
    pending.pop_back();
    for (auto edge = first; edge != last; ++edge) {
      if (users.insert(edge->second).second) pending.push_back(edge->second);
    }
  }
  return users;
}

bool is_code_or_paperwork(const Path& file) {
  static const Strings extensions = split(
      ".c .h .cc .cpp .cxx .hpp .hh .hxx .ipp .inl .tcc .inc .s .asm .y .l .am .in .ac .m4 .mk .mak .cmake "
      ".cmakein .build .sh "
      ".bash .bat .cmd .ps1 .pc .def .map .sym .rc .sln .vcproj .vcxproj .pbxproj .filters .props .dsp .dsw "
      ".spec .guess .sub .patch .diff .supp .dict .po .pot .gmo .texi .info .man .i .rpath");
  static const Strings names = split(
      "makefile gnumakefile cmakelists meson_options configure compile depcomp install-sh missing "
      "test-driver "
      "readme license licence copying copyright authors changelog changes news install todo thanks notice "
      "contributing doxyfile dockerfile");
  const std::string name = lower(file.filename().string());
  return contains(extensions, lower(file.extension().string())) ||
         contains(names, name.substr(0, name.find('.')));
}

bool may_be_sample(const Path& file) {
  static const Strings prose_and_scripts = split(".md .rst .txt .adoc .py .pl .rb .tcl .awk .sed .css");
  const auto hidden = [](const Path& part) { return part.string().starts_with("."); };
  if (is_code_or_paperwork(file) || std::any_of(file.begin(), file.end(), hidden)) return false;
  if (in_client_folder(file) || has_word(file.parent_path().string(), "data input* corpus")) return true;
  const std::string extension = lower(file.extension().string());
  const bool manual_page = extension.size() > 1 && contains("12358", extension[1]);
  return !extension.empty() && !manual_page && !contains(prose_and_scripts, extension);
}

}  // namespace

Strings client_sources(const Path& source, const project::Project& project, const std::set<Path>& units) {
  std::map<Path, bool> has_main;
  std::set<Path> program_folders;
  for (const Path& file : users_of(project.public_files, source)) {
    if (!is_source(file, project.has_cxx) || units.contains(file)) continue;
    const std::string code = read_file(source / file);
    if (is_harness(code)) continue;
    has_main[file] = defines_main(code);
    if (has_main[file]) program_folders.insert(file.parent_path());
  }
  // Beside the library's own files, one without main() is a part that this build leaves out.
  for (const Path& unit : units) program_folders.erase(unit.parent_path());
  Strings clients;
  for (const auto& [file, is_program] : has_main) {
    if (is_program || names_client(file) || program_folders.contains(file.parent_path()))
      clients.push_back(file);
  }
  return clients;
}

Strings sample_files(const Path& source, bool application) {
  Strings samples;
  for (const Path& file : permitted_files(source)) {
    const uintmax_t size = fs::file_size(source / file);
    // Nothing can call a program, so C files among its tests and documents are there to be read by it.
    const bool c_input =
        application && file.extension() == ".c" && has_word(folder_of(file), "test* doc docs");
    if (size > 0 && size <= kLargestSample && (c_input || may_be_sample(file))) samples.push_back(file);
  }
  return samples;
}

}  // namespace lorimer::prepare

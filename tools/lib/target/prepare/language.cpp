#include "target/prepare/language.h"

#include "target/prepare/c_text.h"
#include "target/prepare/file_kinds.h"
#include "target/prepare/headers.h"

namespace lorimer::prepare {
namespace {

bool reads_as_cxx(const Path& header) {
  const std::string text = read_file(header);
  const auto is_cxx_line = [](const std::string& line) {
    const Strings words = split(line, " \t\r<");
    return !words.empty() && !line.starts_with(' ') && contains(split("namespace template class"), words[0]);
  };
  const bool serves_c = has_text(text, "ifdef __cplusplus") || has_text(text, "defined(__cplusplus)");
  return header.extension() != ".h" || (!serves_c && std::ranges::any_of(lines_of(text), is_cxx_line));
}

/// Whether a C++ header includes the header of one of the C files.
bool wraps_c(const Path& root, const std::vector<Path>& files) {
  Strings included;
  for (const Path& file : files) {
    if (!is_header(file, true) || !reads_as_cxx(root / file)) continue;
    for (const Path name : included_names(read_file(root / file))) included.push_back(name.stem());
  }
  return std::ranges::any_of(files, [&](const Path& file) {
    return file.extension() == ".c" && contains(included, file.stem().string());
  });
}

std::string standard_of(const Unit& unit) {
  std::string standard;
  for (const std::string& argument : unit.arguments) {
    if (argument.starts_with("-std=")) standard = argument.substr(argument.find('=') + 1);
  }
  // A harness needs C++11.
  return standard.ends_with("98") || standard.ends_with("03") ? "gnu++11" : standard;
}

}  // namespace

bool is_mostly_cxx(const Path& root, const std::vector<Path>& files) {
  long sources = 0;
  long headers = 0;
  for (const Path& file : files) {
    const auto size = static_cast<long>(fs::file_size(root / file));
    if (is_source(file, true) && !defines_main(read_file(root / file)))
      sources += is_cxx_source(file) ? size : -size;
    if (is_header(file, true)) headers += reads_as_cxx(root / file) ? size : -size;
  }
  // Beside a library of headers there may be a little C, such as a framework for its tests.
  if (sources != 0) return sources > 0 || (sources + headers > 0 && !wraps_c(root, files));
  return headers > 0 || (std::ranges::any_of(files, is_cxx_source) && headers == 0);
}

void assume_language(const std::vector<Unit>& units, project::Recipe& recipe) {
  long balance = 0;
  const Unit* first = nullptr;
  for (const Unit& unit : units) {
    const long size = 1 + static_cast<long>(fs::file_size(unit.file));
    balance += is_cxx_source(unit.file) ? size : -size;
    if (first == nullptr && is_cxx_source(unit.file)) first = &unit;
  }
  if (recipe.language.empty() && balance > 0 && !recipe.application) recipe.language = "c++";
  if (recipe.language == "c++" && recipe.standard.empty() && first != nullptr)
    recipe.standard = standard_of(*first);
}

void prefer_c(const project::Layout& layout, project::Recipe& recipe) {
  project::Recipe as_c = recipe;
  as_c.language = "c";
  as_c.standard.clear();
  if (recipe.language == "c++" && try_headers(layout, as_c).errors.empty()) recipe = as_c;
}

}  // namespace lorimer::prepare

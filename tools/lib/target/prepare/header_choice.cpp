#include "target/prepare/header_choice.h"

#include <functional>

#include "target/prepare/c_text.h"
#include "target/prepare/file_kinds.h"

namespace lorimer::prepare {
namespace {

template <class Test>
std::vector<Path> those(std::vector<Path> files, Test test) {
  std::erase_if(files, std::not_fn(test));
  return files;
}

/// The file names that these files include.
Strings included_by(const Survey& survey, const std::vector<Path>& files) {
  Strings names;
  for (const Path& file : files) {
    for (const Path name : included_names(survey.text(file))) add_once(names, name.filename());
  }
  return names;
}

std::vector<Path> by_name_and_use(const Survey& survey, const std::vector<Path>& headers,
                                  const Strings& libraries) {
  Strings names = {survey.project};
  for (const Path library : libraries) names.push_back(replace_all(library.stem(), "-objects", ""));
  const auto is_namesake = [&](const Path& header) {
    return std::any_of(names.begin(), names.end(),
                       [&](auto& name) { return same_name(header.stem(), name); });
  };
  const std::vector<Path> namesakes = those(headers, is_namesake);
  // Tests also include internal headers, so they are heard only where nothing is named like the project.
  const Strings used = included_by(survey, those(survey.files, [&](const Path& file) {
                                     return is_source(file, survey.is_cxx) && names_client(file) &&
                                            (namesakes.empty() || !has_word(file.string(), "test*"));
                                   }));
  const Strings used_by_programs = included_by(survey, survey.mains);
  const Strings used_by_any_client = included_by(
      survey, those(survey.files,
                    [&](const Path& file) { return is_source(file, survey.is_cxx) && names_client(file); }));
  const Strings used_by_library = included_by(survey, survey.sources);
  // Without clients, nothing tells a second public header from an internal one.
  const bool has_clients = !used_by_any_client.empty() || !used_by_programs.empty();
  const std::vector<Path> chosen = those(headers, [&](const Path& header) {
    const std::string name = header.filename();
    const auto is_relative = [&](const Path& namesake) { return name.starts_with(namesake.stem().string()); };
    const bool internal =
        has_clients && contains(used_by_library, name) && !contains(used_by_any_client, name);
    return contains(used, name) || contains(used_by_programs, name) || is_namesake(header) ||
           (!internal && std::any_of(namesakes.begin(), namesakes.end(), is_relative));
  });
  return chosen.empty() ? headers : chosen;
}

/// Whether a unit includes one of the headers, directly or through others.
bool builds_on(const Survey& survey, const std::vector<Unit>& units, const std::vector<Path>& headers) {
  std::vector<Path> pending;
  pending.reserve(units.size());
  for (const Unit& unit : units) pending.emplace_back(unit.file);
  for (size_t next = 0; next < pending.size(); ++next) {
    for (const Path name : included_names(read_file(pending[next]))) {
      if (std::ranges::count(headers, name.filename(), &Path::filename) > 0) return true;
      for (auto [entry, end] = survey.by_name.equal_range(name.filename()); entry != end; ++entry)
        add_once(pending, survey.root / entry->second);
    }
  }
  return false;
}

/// What Automake would install, for a project that was built in another way.
std::vector<Path> listed_for_installation(const Survey& survey) {
  std::vector<Path> headers;
  for (const Path& file : survey.files) {
    if (file.filename() != "Makefile.am" || is_peripheral(file)) continue;
    for (const std::string& line : lines_of(replace_all(survey.text(file), "\\\n", " "))) {
      const Strings words = split(line, " \t\r+=");
      if (words.empty() || !words[0].ends_with("include_HEADERS")) continue;
      for (size_t index = 1; index < words.size(); ++index) {
        const Path header = (file.parent_path() / words[index]).lexically_normal();
        // A variable or a generated file makes the list incomplete.
        if (!survey.has(header)) return {};
        if (is_header(header, survey.is_cxx)) add_once(headers, header);
      }
    }
  }
  return headers;
}

}  // namespace

std::vector<Path> public_headers(const project::Layout& layout, const Survey& survey,
                                 const Installation& installation, const std::vector<Unit>& units,
                                 const project::Recipe& recipe) {
  std::vector<Path> headers;
  for (const auto& [header, installed] : installation.headers) {
    if (is_header(header, survey.is_cxx)) headers.push_back(header);
  }
  if (headers.empty() && !recipe.application) headers = listed_for_installation(survey);
  if (!headers.empty()) return headers;

  const Path tree = layout.tree(project::Variant::kAddress);
  headers = survey.headers;
  for (const Path& file : relative_files(tree)) {
    const bool generated = is_header(file, survey.is_cxx) && !fs::exists(layout.source() / file);
    const auto twin = [&](const Path& header) { return header.filename() == file.filename(); };
    if (generated && !is_peripheral(file) && std::none_of(headers.begin(), headers.end(), twin))
      headers.push_back(file);
  }
  if (recipe.application)
    return those(headers, [](const Path& file) { return !has_word(folder_of(file), "lib gl intl compat"); });

  const std::vector<Path> open = those(headers, [](const Path& file) {
    return !has_word(file.string(), "priv private internal* int impl p config");
  });
  if (!open.empty()) headers = open;
  std::vector<Path> offered = those(headers, [](const Path& file) { return contains(file, "include"); });
  // Beside that folder, a C++ library may keep all of it again in one file.
  if (offered.empty() || !survey.is_cxx)
    offered = those(headers, [](const Path& file) { return has_word(folder_of(file), "include public"); });
  // Such a folder may belong to a part that this build leaves out.
  if (!builds_on(survey, units, offered) && builds_on(survey, units, headers)) offered.clear();
  return offered.empty() ? by_name_and_use(survey, headers, recipe.libraries) : offered;
}

}  // namespace lorimer::prepare

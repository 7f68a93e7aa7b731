#include <set>

#include "base/error.h"
#include "target/prepare/build_plans.h"
#include "target/prepare/c_text.h"
#include "target/prepare/file_kinds.h"
#include "target/prepare/language.h"
#include "target/project/standard_headers.h"

namespace lorimer::prepare {
namespace {

/// A header that holds its own definitions, and the macros that show and hide them.
struct WholeHeader {
  Path file;
  std::string show;
  std::string hide;
};

WholeHeader read_switches(const Survey& survey, const Path& file) {
  WholeHeader header = {file};
  for (const std::string& macro : tested_macros(survey.text(file))) {
    const auto ends = [&](std::string_view ending) { return macro.ends_with(ending); };
    if (header.show.empty() && (ends("_IMPLEMENTATION") || ends("_IMPL") || ends("_IMPLEMENT")))
      header.show = macro;
    if (ends("_HEADER") || ends("_HEADER_ONLY") || ends("_HEADER_FILE_ONLY")) header.hide = macro;
  }
  return header;
}

/// The headers that are libraries by themselves: the one named like the project, or else all.
std::vector<WholeHeader> whole_headers(const Survey& survey) {
  std::string own_code;
  for (const Path& file : survey.sources) own_code += survey.text(file);
  std::vector<WholeHeader> headers;
  for (const Path& file : survey.headers) {
    const WholeHeader header = read_switches(survey, file);
    if (header.show.empty() ? !survey.sources.empty() : has_text(own_code, header.show)) continue;
    if (same_name(file.stem(), survey.project)) return {header};
    headers.push_back(header);
  }
  const auto plain = [](const WholeHeader& header) { return header.show.empty(); };
  if (!std::all_of(headers.begin(), headers.end(), plain) || !survey.mains.empty())
    std::erase_if(headers, plain);
  return headers;
}

/// The C files to compile and the folders of the headers that they include.
class Compilation {
 public:
  Compilation(const Survey& survey, const std::vector<Path>& sources) : survey_(survey), sources_(sources) {
    for (const Path& file : sources) follow_includes(file);
    // A C file that another one includes is compiled as a part of that.
    std::erase_if(sources_, [&](const Path& file) { return included_.contains(file); });
  }

  void follow_includes(const Path& file) {
    for (const Path name : included_names(survey_.text(file))) {
      const Path found = resolve(file, name);
      if (found.empty() || !included_.insert(found).second) continue;
      follow_includes(found);
      const Path bundled = Path(found).replace_extension(".c");
      if (in_bundled_folder(bundled) && survey_.has(bundled) && !contains(sources_, bundled)) {
        sources_.push_back(bundled);
        follow_includes(bundled);
      }
    }
  }

  /// Leaves the objects in _objects/.
  std::string commands(const Strings& generated = {}, const std::string& standard = "") const {
    Strings words = generated;
    for (const Path& file : sources_)
      words.push_back(shell_quote((file.string().starts_with("-") ? "." / file : file).string()));
    const std::string cxx = "$CXX -std=" + standard;
    const long in_cxx = std::ranges::count_if(sources_, is_cxx_source);
    const bool is_mixed = in_cxx > 0 && in_cxx < std::ssize(words);
    return fmt::format(
        "mkdir -p _objects\n"
        "for source in {}; do\n"
        "{}"
        "  {} {}-c \"$source\" -o \"_objects/${{source//\\//-}}.o\"\n"
        "done\n",
        join(words, " "),
        is_mixed
            ? fmt::format("  if [[ $source == *.c ]]; then compiler=$CC; else compiler=\"{}\"; fi\n", cxx)
            : "",
        is_mixed     ? "$compiler"
        : in_cxx > 0 ? cxx
                     : "$CC",
        join(options_, ""));
  }

 private:
  /// The project's file that an #include means, if any. Notes the folder that must be searched for it.
  Path resolve(const Path& includer, const Path& name) {
    Path beside = (includer.parent_path() / name).lexically_normal();
    if (survey_.has(beside) && has_text(survey_.text(includer), '"' + name.string() + '"')) return beside;
    if (project::is_standard_header(name)) return {};
    for (auto [entry, end] = survey_.by_name.equal_range(name.filename()); entry != end; ++entry) {
      const Path& file = entry->second;
      const std::string path = "./" + file.string();
      if (in_client_folder(file) || !path.ends_with("/" + name.string())) continue;
      const Path folder = Path(path.substr(0, path.size() - name.string().size()) + ".").lexically_normal();
      add_once(options_, project::include_option(survey_.root / folder) + shell_quote(folder.string()) + " ");
      return file;
    }
    return {};
  }

  const Survey& survey_;
  std::vector<Path> sources_;
  std::set<Path> included_;
  Strings options_;
};

std::string archive_command(const Survey& survey) {
  return fmt::format("ar rcs lib{}.a _objects/*.o", survey.project);
}

BuildPlan one_header_plan(const Survey& survey, const std::vector<WholeHeader>& headers) {
  BuildPlan plan = {.system = "one-header"};
  Compilation compilation(survey, {});
  Strings generated;
  for (const WholeHeader& header : headers) {
    generated.push_back(shell_quote(header.file.stem().string() + "_implementation.c"));
    const std::string define = header.show.empty() ? "" : shell_quote("#define " + header.show) + " ";
    plan.make += fmt::format("printf '%s\\n' {}{} >{}\n", define,
                             shell_quote("#include \"" + header.file.string() + "\""), generated.back());
    compilation.follow_includes(header.file);
    plan.headers.push_back(header.file);
    if (header.show.empty() && !header.hide.empty()) plan.defines.push_back(header.hide);
  }
  plan.make += compilation.commands(generated) + archive_command(survey);
  return plan;
}

BuildPlan header_only_plan(const Survey& survey) {
  return {.system = "header-only",
          .make = fmt::format(
              "# The library is all in its headers, which each target compiles. So its archive is empty.\n"
              "mkdir -p _objects\ntouch _objects/empty.cc\n$CXX -std={} -c _objects/empty.cc -o "
              "_objects/empty.o\n{}",
              kStandards[0], archive_command(survey))};
}

BuildPlan library_plan(const Survey& survey, const std::vector<Path>& sources,
                       const std::string& standard = "") {
  return {.system = "direct",
          .make = Compilation(survey, sources).commands({}, standard) + archive_command(survey)};
}

}  // namespace

BuildPlan program_plan(const Survey& survey) {
  const auto rank = [&](const Path& file) {
    return std::pair(same_name(file.stem(), survey.project), survey.bytes({file}));
  };
  std::vector<Path> sources = survey.sources;
  sources.push_back(std::ranges::max(survey.mains.empty() ? survey.examples : survey.mains, {}, rank));
  // The libraries that the program needs are worked out later.
  return {.system = "direct",
          .make = Compilation(survey, sources).commands({}, kStandards[0]) +
                  fmt::format("{} _objects/*.o -Wl,--warn-unresolved-symbols -o _objects/{}",
                              survey.is_cxx ? "$CXX" : "$CC", survey.project)};
}

std::vector<BuildPlan> bare_plans(const Survey& survey) {
  std::vector<BuildPlan> plans;
  if (!survey.sources.empty() && !survey.headers.empty()) {
    if (!survey.is_cxx) plans.push_back(library_plan(survey, survey.sources));
    std::vector<Path> all = survey.sources;
    append(all, survey.cxx_parts);
    for (const std::string& standard : std::ranges::any_of(all, is_cxx_source) ? kStandards : Strings())
      plans.push_back(library_plan(survey, all, standard));
    // The C++ may be a larger program on top of a C library.
    if (std::erase_if(all, is_cxx_source); survey.is_cxx && !all.empty())
      plans.push_back(library_plan(survey, all));
  }
  if (survey.is_cxx) {
    if (survey.sources.empty() && !survey.headers.empty()) plans.push_back(header_only_plan(survey));
  } else if (const std::vector<WholeHeader> headers = whole_headers(survey); !headers.empty()) {
    const bool first = same_name(headers[0].file.stem(), survey.project);
    plans.insert(first ? plans.begin() : plans.end(), one_header_plan(survey, headers));
  }
  if (!survey.mains.empty())
    plans.insert(survey.is_mostly_main() ? plans.begin() : plans.end(), program_plan(survey));
  return plans;
}

}  // namespace lorimer::prepare

#include <set>
#include <utility>

#include "target/prepare/absent_parts.h"
#include "target/prepare/build.h"
#include "target/prepare/c_text.h"
#include "target/prepare/file_kinds.h"
#include "target/prepare/header_choice.h"
#include "target/prepare/headers.h"
#include "target/prepare/language.h"

namespace lorimer::prepare {
namespace {

/// What headers most often take for granted.
const Strings kPrelude = split("stddef.h stdarg.h stdbool.h stdint.h stdio.h sys/types.h time.h setjmp.h");

/// The values of an option such as -I, joined to it or not.
Strings values_of(const Unit& unit, const std::string& option) {
  Strings values;
  for (size_t index = 0; index + 1 < unit.arguments.size(); ++index) {
    const std::string& argument = unit.arguments[index];
    if (!argument.starts_with(option)) continue;
    values.push_back(argument == option ? unit.arguments[index + 1] : argument.substr(option.size()));
  }
  return values;
}

class Arranger {
 public:
  Arranger(const project::Layout& layout, const std::vector<Unit>& units, project::Recipe& recipe)
      : layout_(layout), recipe_(recipe), build_defines_(values_of(units.at(0), "-D")) {
    for (const Unit& unit : units) {
      for (const char* option : {"-I", "-isystem", "-iquote", "-idirafter"}) {
        for (const std::string& value : values_of(unit, option)) {
          const Path folder = fs::weakly_canonical(Path(unit.directory) / value);
          if (!fs::is_directory(folder)) continue;
          if (is_below(folder, tree_)) {
            add_once(build_folders_, folder.lexically_relative(tree_));
          } else if (Path(value).is_absolute()) {
            add_once(build_folders_, folder);
          }
        }
      }
      const Strings defines = values_of(unit, "-D");
      std::erase_if(build_defines_, [&](const std::string& define) { return !contains(defines, define); });
    }
    std::erase_if(build_defines_,
                  [](const std::string& define) { return define.starts_with("FUZZING_BUILD_MODE"); });
  }

  /// Takes the header, with whatever it turns out to need. Returns false if it cannot go with the others.
  bool add(const Path& header, const Path& installed) {
    if (contains(files_, header.string())) return true;
    project::Recipe next = recipe_;
    const std::string folder = folder_for(header, installed);
    add_once(next.include_dirs, folder);
    next.headers.push_back(folder == "." ? header : header.lexically_relative(folder));
    const bool is_new = tried_.insert(header).second;
    if (!is_new && lacks_file(next)) return false;
    if (accept(next, header)) return true;
    if (is_new && lacks_file(next)) return false;
    for (const std::string& other : build_folders_) add_once(next.include_dirs, other);
    if (accept(next, header)) return true;
    for (const std::string& standard : kPrelude) {
      if (!contains(next.headers, standard)) next.headers.insert(next.headers.begin(), standard);
    }
    if (accept(next, header)) return true;
    for (const std::string& define : build_defines_) add_once(next.defines, define);
    return accept(next, header);
  }

  /// Takes the folders in which the recipe's own headers lie, and if need be those of the build.
  bool add_folders() {
    project::Recipe next = recipe_;
    Path first;
    const std::vector<Path> files = relative_files(tree_);
    for (const std::string& name : recipe_.headers) {
      const auto found = std::ranges::find_if(files, [&](const Path& file) {
        return ("/" + file.string()).ends_with("/" + name) && !in_client_folder(file) && !is_off_limits(file);
      });
      if (found == files.end()) continue;
      if (first.empty()) first = *found;
      add_once(next.include_dirs, folder_for(*found, name));
    }
    if (accept(next, first)) return true;
    for (const std::string& other : build_folders_) add_once(next.include_dirs, other);
    return accept(next, first);
  }

  /// Drops what `add` brought in on suspicion and the headers do without.
  void trim_to_need(const project::Recipe& given) {
    for (const auto field :
         {&project::Recipe::headers, &project::Recipe::include_dirs, &project::Recipe::defines}) {
      for (const std::string& item : Strings(recipe_.*field)) {
        const bool suspect =
            contains(kPrelude, item) || contains(build_folders_, item) || contains(build_defines_, item);
        if (!suspect || contains(given.*field, item)) continue;
        project::Recipe next = recipe_;
        std::erase(next.*field, item);
        if (next.include_dirs.empty()) continue;
        const HeaderTrial trial = try_headers(layout_, next);
        if (trial.errors.empty() && trial.files == files_) recipe_ = next;
      }
    }
  }

  /// A macro that the build sets and the headers test may change the layout of their types.
  void match_build_settings() {
    Strings tested = {"_FILE_OFFSET_BITS"};
    for (const std::string& file : files_) append(tested, tested_macros(read_file(tree_ / file)));
    project::Recipe next = recipe_;
    for (const std::string& define : build_defines_) {
      const std::string name = define.substr(0, define.find('='));
      const bool opens_internals =
          has_word(name, "build* compil* export* internal* private impl* inside config source");
      if (contains(tested, name) && (recipe_.application || !opens_internals)) add_once(next.defines, define);
    }
    if (next.defines != recipe_.defines) accept(next, files_.at(0));
  }

  /// Takes those that go together, and leaves the others in the list.
  void add_all(std::vector<Path>& headers, const Installation& installation) {
    // A header may need a later one before it, so those left over get another turn while any is taken.
    while (std::erase_if(headers, [&](const Path& header) {
             const auto installed = installation.headers.find(header);
             return add(header, installed == installation.headers.end() ? Path() : installed->second);
           }) > 0) {
    }
  }

  /// The size of all the project's files that the headers bring in.
  uintmax_t bytes() const {
    uintmax_t sum = 0;
    for (const std::string& file : files_) sum += fs::file_size(tree_ / file);
    return sum;
  }

  const std::string& first_errors() const { return first_errors_; }

 private:
  /// The folder from which callers name the header: as it is installed, or else as the build finds it.
  std::string folder_for(const Path& header, const Path& installed) const {
    Path folder = header.parent_path();
    Path name = header.filename();
    for (Path above = folder; !above.empty();) {
      name = above.filename() / name;
      above = above.parent_path();
      const bool as_installed = ("/" + installed.string()).ends_with("/" + name.string());
      if (installed.empty() ? above.filename() == "include" : as_installed) folder = above;
    }
    return folder.empty() ? "." : folder;
  }

  /// Whether the last header includes a file that no folder has. Alone it shows that quickly.
  bool lacks_file(project::Recipe next) const {
    next.headers = {next.headers.back()};
    append(next.include_dirs, build_folders_);
    append(next.defines, build_defines_);
    return has_text(try_headers(layout_, next).errors, "file not found");
  }

  bool accept(const project::Recipe& next, const Path& header) {
    const HeaderTrial trial = try_headers(layout_, next);
    if (first_errors_.empty()) first_errors_ = trial.errors;
    // Another file of the same name may have been found in its place.
    if (!trial.errors.empty() || !contains(trial.files, header.string())) return false;
    recipe_ = next;
    files_ = trial.files;
    return true;
  }

  const project::Layout& layout_;
  const Path tree_ = layout_.tree(project::Variant::kAddress);
  project::Recipe& recipe_;
  Strings build_folders_;
  /// Those that all units share.
  Strings build_defines_;
  Strings files_;
  std::set<Path> tried_;
  std::string first_errors_;
};

/// The headers that no other includes come first, since many may only be reached through those. A
/// program's headers take its config.h for granted.
void sort_outermost_first(const Path& tree, bool application, std::vector<Path>& headers) {
  Strings included;
  for (const Path& header : headers) {
    for (const Path name : included_names(read_file(tree / header))) add_once(included, name.filename());
  }
  const auto rank = [&](const Path& header) {
    const bool settings = application && header.filename() == "config.h";
    return std::pair(!settings, contains(included, header.filename().string()));
  };
  std::stable_sort(headers.begin(), headers.end(), [&](auto& a, auto& b) { return rank(a) < rank(b); });
}

/// A header may hold the library's definitions: a table that only its own source includes, or all of them for
/// callers who do not link it. All stay if none would be left.
std::vector<Path> without_definitions(const project::Layout& layout, const std::vector<Path>& headers,
                                      project::Recipe recipe) {
  if (recipe.application || headers.size() < 2 || !repeats_library(layout, recipe)) return headers;
  std::vector<Path> rest = headers;
  for (const std::string& name : std::exchange(recipe.headers, {})) {
    recipe.headers.push_back(name);
    if (!repeats_library(layout, recipe)) continue;
    recipe.headers.pop_back();
    std::erase_if(rest, [&](const Path& header) { return ("/" + header.string()).ends_with("/" + name); });
  }
  return rest.empty() ? headers : rest;
}

}  // namespace

void arrange_headers(const project::Layout& layout, std::vector<Path> candidates,
                     const Installation& installation, const std::vector<Unit>& units,
                     project::Recipe& recipe) {
  const project::Recipe given = recipe;
  sort_outermost_first(layout.tree(project::Variant::kAddress), recipe.application, candidates);
  const std::vector<Path> offered = candidates;
  Arranger arranger(layout, units, recipe);
  arranger.add_all(candidates, installation);
  // A minor header that came first may clash with the main ones.
  project::Recipe other = given;
  Arranger rival(layout, units, other);
  std::vector<Path> refused = recipe.headers.empty() || recipe.application ? std::vector<Path>() : candidates;
  rival.add_all(refused, installation);
  if (rival.bytes() > arranger.bytes()) {
    std::vector<Path> rest = offered;
    rival.add_all(rest, installation);
    std::vector<Path> compatible = offered;
    std::erase_if(compatible, [&](const Path& header) { return contains(rest, header); });
    recipe = given;
    if (!rest.empty()) return arrange_headers(layout, compatible, installation, units, recipe);
    recipe = other;
  }
  if (recipe.headers.empty() && recipe.language == "c++" && recipe.standard != kStandards.back()) {
    const auto tried = std::ranges::find(kStandards, recipe.standard);
    recipe.standard = tried == kStandards.end() ? kStandards[0] : tried[1];
    return arrange_headers(layout, candidates, installation, units, recipe);
  }
  if (const std::vector<Path> rest = without_definitions(layout, offered, recipe);
      rest.size() < offered.size()) {
    recipe = given;
    return arrange_headers(layout, rest, installation, units, recipe);
  }
  if (!recipe.headers.empty()) {
    arranger.trim_to_need(given);
    arranger.match_build_settings();
  } else if (!recipe.application) {
    throw BuildFailure(
        "no public header was found that compiles as {}; name it under `headers` in a recipe\n{}{}",
        recipe.language == "c++" ? "C++" : "C", last_lines(arranger.first_errors(), 10),
        absence_advice(layout, arranger.first_errors()));
  }
}

bool find_include_dirs(const project::Layout& layout, const std::vector<Unit>& units,
                       project::Recipe& recipe) {
  if (!recipe.include_dirs.empty() || try_headers(layout, recipe).errors.empty()) return false;
  return Arranger(layout, units, recipe).add_folders();
}

}  // namespace lorimer::prepare

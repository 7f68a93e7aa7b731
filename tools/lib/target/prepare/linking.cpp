#include "target/prepare/linking.h"

#include <fstream>

#include "base/cxx_names.h"
#include "target/prepare/build.h"
#include "target/prepare/c_text.h"
#include "target/prepare/installation.h"
#include "target/project/flags.h"

namespace lorimer::prepare {
namespace {

using Names = std::set<std::string>;
using project::Variant;

/// The names in the index at an archive's start: much quicker than nm for a whole system's archives.
Names indexed_names(const Path& archive) {
  constexpr size_t kHeaderSize = 68;
  constexpr size_t kSizeField = 56;
  std::ifstream stream(archive, std::ios::binary);
  std::string header(kHeaderSize, '\0');
  stream.read(header.data(), kHeaderSize);
  if (!header.starts_with("!<arch>\n/ ") && !header.starts_with("!<thin>\n/ ")) return {};
  std::string index(std::stoul(header.substr(kSizeField)), '\0');
  stream.read(index.data(), static_cast<std::streamsize>(index.size()));
  size_t count = 0;
  for (const unsigned char byte : index.substr(0, 4)) count = count << 8 | byte;
  const Strings names =
      split(index.substr(std::min(index.size(), 4 * (count + 1))), std::string_view("\0", 1));
  return {names.begin(), names.end()};
}

std::vector<Path> system_libraries(const std::string& extension) {
  const std::string triple = trim(run({.arguments = {"clang", "-print-multiarch"}}).out);
  std::vector<Path> archives;
  for (const Path& folder : {Path("/usr/lib") / triple, Path("/usr/lib"), Path("/usr/local/lib")}) {
    std::error_code missing;
    for (const auto& entry : fs::directory_iterator(folder, missing)) {
      const bool is_alias = extension == ".a" && entry.is_symlink();
      if (entry.path().extension() == extension && !is_alias) archives.push_back(entry.path());
    }
  }
  std::sort(archives.begin(), archives.end());
  return archives;
}

/// The libraries that the build's own links name, as "libz".
Strings libraries_named_by_build(const project::Layout& layout) {
  Strings names;
  for (const CompilerCall& call : compiler_calls(layout)) {
    for (const std::string& argument : call.arguments) {
      if (argument.starts_with("-l") && !argument.starts_with("-l:"))
        add_once(names, "lib" + argument.substr(2));
      if (argument.starts_with("/usr/") && has_text(argument, ".so")) add_once(names, library_name(argument));
    }
  }
  return names;
}

/// The archive that defines most of the `missing` names; among equals a `preferred` one, then the smallest.
Path best_provider(const std::vector<Path>& archives, const Names& missing, const Strings& preferred) {
  Path best;
  std::tuple<size_t, bool, long> best_rank;
  for (const Path& archive : archives) {
    const Names names = indexed_names(archive);
    const std::tuple rank(count_common(missing, names), contains(preferred, library_name(archive)),
                          -static_cast<long>(names.size()));
    if (std::get<0>(rank) > 0 && rank > best_rank) std::tie(best, best_rank) = std::pair(archive, rank);
  }
  return best;
}

/// What stays undefined when all of the libraries are linked.
Names undefined_names(const project::Layout& layout, const project::Recipe& recipe) {
  Command link = {.arguments = split("clang++ -o /dev/null -x c - -x none -Wl,--no-demangle,--whole-archive"),
                  .folder = layout.tree(Variant::kCoverage),
                  .input = "__attribute__((weak)) int main(void) { return 0; }"};
  for (const std::string& library : recipe.libraries) link.arguments.push_back("./" + library);
  link.arguments.emplace_back("-Wl,--no-whole-archive");
  append(link.arguments, recipe.link_flags);
  append(link.arguments, project::coverage_flags());
  Outcome outcome = run(link);
  // Two libraries may each hold the same helpers, of which an ordinary link takes the first.
  if (recipe.libraries.size() > 1 && has_text(outcome.err, "multiple definition")) {
    project::Recipe alone = recipe;
    for (const std::string& library : recipe.libraries) {
      alone.libraries = {library};
      undefined_names(layout, alone);
    }
    link.arguments.emplace_back("-Wl,--allow-multiple-definition");
    outcome = run(link);
  }
  constexpr std::string_view kComplaint = "undefined reference to ";
  Names names;
  for (const std::string& line : lines_of(outcome.err)) {
    const size_t at = line.find(kComplaint);
    if (at == std::string::npos) continue;
    // The name is quoted as `name' or as symbol 'name@@VERSION'.
    const std::string name = split(line.substr(line.find_first_of("`'", at) + 1), "'@").at(0);
    if (!name.starts_with("application_")) names.insert(name);  // the harness defines these
  }
  if (!outcome.ok() && (!has_text(outcome.err, kComplaint) || has_text(outcome.err, "multiple definition"))) {
    throw BuildFailure("{} cannot be linked:\n{}", join(recipe.libraries, ", "), last_lines(outcome.err, 10));
  }
  return names;
}

bool is_written_in_cxx(const Path& archive) {
  return std::ranges::any_of(symbols_of(archive).needed,
                             [](const std::string& name) { return name.starts_with("_Z"); });
}

void add_owning_package(const Path& file, Strings& packages) {
  if (!find_program("dpkg-query")) return;
  const Outcome owner = run({.arguments = {"dpkg-query", "--search", file}});
  if (owner.ok()) add_once(packages, split(owner.out, ":,").at(0));
}

/// Where the linker finds it. Empty if it does not.
Path library_file(const std::string& name) {
  const Path file = trim(run({.arguments = {"clang", "-print-file-name=" + name}}).out);
  return file.is_absolute() ? fs::canonical(file.parent_path()) / name : Path();
}

/// The last resort, since a target that needs a shared library does not start in OSS-Fuzz's run image.
bool add_shared_libraries(const project::Layout& layout, Strings names, project::Recipe& recipe) {
  Strings added;
  Names missing = undefined_names(layout, recipe);
  for (const std::string& name : shared_providers(missing)) add_once(names, name);
  // The linker stops at the first name that only a library's own dependency defines, so one may hide another.
  for (auto name = names.begin(); name != names.end() && !missing.empty();) {
    const Path file = library_file(*name + ".so");
    project::Recipe longer = recipe;
    longer.link_flags.push_back("-l" + name->substr(3));
    const Names left = file.empty() || contains(added, *name) ? missing : undefined_names(layout, longer);
    if (left == missing) {
      ++name;
      continue;
    }
    recipe = longer;
    add_owning_package(file, recipe.packages);
    added.push_back(*name);
    name = std::ranges::includes(missing, left) ? name + 1 : names.begin();
    missing = left;
  }
  if (!missing.empty()) return false;
  for (const std::string& name : added)
    say("note: there is no static {}, so the fuzz targets run only where it is installed", name);
  return true;
}

}  // namespace

Symbols symbols_of(const Path& archive) {
  Symbols symbols;
  for (const std::string& line : lines_of(run({.arguments = {"nm", "-g", "-P", archive}}).out)) {
    const Strings words = split(line);
    if (words.size() < 2 || line.ends_with(":") || words[0].starts_with("__")) continue;
    // Any C++ object may hold its own copy of an inline function, and of what its exceptions need.
    if ((words[0].starts_with("_Z") || words[0].starts_with("DW.")) && has_text("WVu", words[1])) continue;
    (words[1] == "U" ? symbols.needed : symbols.defined).insert(words[0]);
    if (has_text("TDBR", words[1])) symbols.exclusive.insert(words[0]);
  }
  std::erase_if(symbols.needed, [&](const std::string& name) { return symbols.defined.contains(name); });
  return symbols;
}

size_t count_common(const Names& first, const Names& second) {
  return std::count_if(first.begin(), first.end(),
                       [&](const std::string& name) { return second.contains(name); });
}

Strings shared_providers(const Names& missing) {
  Command listing = {.arguments = split("nm --dynamic --defined-only --print-file-name -P")};
  for (const Path& file : system_libraries(".so")) listing.arguments.push_back(file);
  std::map<std::string, int> counts;
  Strings names;
  for (const std::string& line : lines_of(run(listing).out)) {
    const Strings words = split(line, ": @");
    if (words.size() < 2 || !missing.contains(words[1]) || !library_name(words[0]).starts_with("lib"))
      continue;
    if (counts[library_name(words[0])]++ == 0) names.push_back(library_name(words[0]));
  }
  std::ranges::stable_sort(names, std::greater(), [&](const std::string& name) { return counts.at(name); });
  return names;
}

void complete_link(const project::Layout& layout, const Strings& other_archives, project::Recipe& recipe) {
  constexpr int kMostRounds = 24;
  const Path tree = layout.tree(Variant::kCoverage);
  Names missing = undefined_names(layout, recipe);
  const project::Recipe without_system = recipe;
  const Strings named = missing.empty() ? Strings() : libraries_named_by_build(layout);
  for (int round = 0; round < kMostRounds && !missing.empty(); ++round) {
    std::vector<Path> own;
    for (const std::string& archive : other_archives) {
      if (!contains(recipe.libraries, archive)) own.push_back(tree / archive);
    }
    if (const Path archive = best_provider(own, missing, named); !archive.empty()) {
      recipe.libraries.push_back(archive.lexically_relative(tree));
    } else if (const Path system = best_provider(system_libraries(".a"), missing, named); !system.empty()) {
      recipe.link_flags.push_back("-l:" + system.filename().string());
      add_owning_package(system, recipe.packages);
      if (is_written_in_cxx(system)) recipe.link_flags.emplace_back("-lstdc++");
    } else {
      break;
    }
    missing = undefined_names(layout, recipe);
  }
  // A shared library may bring the twin of a static one along, and two copies of that would not share their
  // state. So they are mixed only if some exist only static.
  const auto all_shared = [&] {
    project::Recipe shared = recipe;
    shared.link_flags = without_system.link_flags;
    shared.packages = without_system.packages;
    if (!add_shared_libraries(layout, named, shared)) return false;
    recipe = shared;
    return true;
  };
  if (missing.empty() || all_shared() || add_shared_libraries(layout, named, recipe)) {
    add_once(recipe.link_flags, "-lm");
    return;
  }
  Strings shown;
  std::ranges::transform(undefined_names(layout, recipe), std::back_inserter(shown), demangled);
  shown.resize(std::min<size_t>(shown.size(), 10));
  throw BuildFailure(
      "{} needs what no library here defines: {}\nInstall the one that does, or name it under `link_flags` "
      "in a recipe.",
      join(recipe.libraries, ", "), join(shown, ", "));
}

void add_packages_of_headers(const project::Layout& layout, project::Recipe& recipe) {
  std::set<std::string> own;
  for (const Path& file : files_below(layout.source())) own.insert(file.filename());
  std::set<Path> headers;
  for (const CompilerCall& call : compiler_calls(layout)) {
    for (const Path& source : call.sources()) {
      for (const Path name : fs::exists(source) ? included_names(read_file(source)) : Strings()) {
        if (!own.contains(name.filename()) && fs::is_regular_file("/usr/include" / name))
          headers.insert("/usr/include" / name);
      }
    }
  }
  if (headers.empty() || !find_program("dpkg-query")) return;
  Strings arguments = {"dpkg-query", "--search"};
  arguments.insert(arguments.end(), headers.begin(), headers.end());
  // Whatever has a compiler has these.
  static const Strings usual = split("libc6-dev linux-libc-dev libcrypt-dev");
  for (const std::string& line : lines_of(run({.arguments = arguments}).out)) {
    const std::string package = split(line, ":,").at(0);
    if (package.ends_with("-dev") && !contains(usual, package)) add_once(recipe.packages, package);
  }
}

void link_beside(const project::Layout& layout, const Path& header, project::Recipe& recipe) {
  Strings owners;
  add_owning_package(header, owners);
  for (const std::string& name : owners.empty() ? Strings() : libraries_named_by_build(layout)) {
    Path file = library_file(name + ".a");
    if (file.empty()) file = library_file(name + ".so");
    Strings its_owners;
    if (!file.empty()) add_owning_package(file, its_owners);
    const std::string flag = file.extension() == ".a" ? "-l:" + name + ".a" : "-l" + name.substr(3);
    if (its_owners == owners && !contains(recipe.link_flags, flag))
      recipe.link_flags.insert(recipe.link_flags.begin(), flag);
  }
}

}  // namespace lorimer::prepare

#include "target/prepare/debian.h"

#include <functional>

#include "base/file_lock.h"
#include "base/process.h"

namespace lorimer::prepare {
namespace {

Path cache_folder() {
  if (const char* const cache = std::getenv("XDG_CACHE_HOME")) return fs::absolute(cache) / "lorimer";
  const char* const home = std::getenv("HOME");
  if (home == nullptr) throw Error("neither HOME nor XDG_CACHE_HOME is set, so downloads have no place");
  return Path(home) / ".cache" / "lorimer";
}

/// The private state, which one process uses at a time.
class Apt {
 public:
  explicit Apt(const std::string& name = "apt") : state_(cache_folder() / name) {
    fs::create_directories(state_ / "lists" / "partial");
    lock_.take();
  }

  /// Reads the source lists of the machine's archives. One that fails or has none does no harm.
  Outcome update() const {
    copy_archives(for_sources);
    return run(command("apt-get", {"update"}));
  }

  /// The archives' lists of the files in their packages, which are fetched once.
  std::vector<Path> contents() const {
    const auto fetched = [&] {
      std::vector<Path> lists = files_below(state_ / "lists");
      std::erase_if(lists, [&](const Path& list) {
        return !has_text(list.filename().string(), "_Contents-") || list.parent_path() != state_ / "lists";
      });
      return lists;
    };
    if (fetched().empty()) update_contents();
    return fetched();
  }

  Strings listed_versions(const std::string& package) const {
    Strings versions;
    for (const std::string& line : lines_of(run(command("apt-cache", {"madison", package})).out)) {
      const Strings columns = split(line, " |");
      if (columns.size() > 2 && columns[0] == package && columns.back() == "Sources") {
        add_once(versions, columns[1]);
      }
    }
    return versions;
  }

  Outcome download(const std::string& package, const std::string& version, const Path& folder) const {
    const Scratch partial(state_ / "download");
    Command get = command("apt-get", {"source", "--download-only", "--only-source", package + "=" + version});
    get.folder = partial.path();
    Outcome outcome = run(get);
    fs::create_directories(folder.parent_path());
    if (outcome.ok()) partial.commit(folder);
    return outcome;
  }

 private:
  void copy_archives(const std::function<std::string(const std::string&)>& adapted) const {
    const Strings places =
        split(run_checked({.arguments = {"apt-config", "shell", "file", "Dir::Etc::SourceList/f", "folder",
                                         "Dir::Etc::SourceParts/d"},
                           .inherit_environment = true})
                  .out,
              "'");
    std::vector<Path> lists = files_below(places.at(3));
    if (fs::is_regular_file(places.at(1))) lists.emplace_back(places.at(1));
    fs::remove_all(state_ / "sources");
    for (const Path& list : lists) write_file(state_ / "sources" / list.filename(), adapted(read_file(list)));
  }

  void update_contents() const {
    say("Fetching the archives' lists of files, to find the package that the build lacks");
    copy_archives(std::identity());
    Strings arguments;
    for (const char* setting :
         {"Contents::MetaKey=$(COMPONENT)/Contents-$(ARCHITECTURE)", "Contents::KeepCompressed=true",
          "Contents::ShortDescription=Contents", "Contents::Description=Contents"})
      append(arguments, {"-o", std::string("Acquire::IndexTargets::deb::") + setting});
    arguments.emplace_back("update");
    run(command("apt-get", arguments));
  }

  /// The same archives, asked for sources instead of binaries.
  static std::string for_sources(const std::string& list) {
    std::string result;
    for (const std::string& line : lines_of(list)) {
      const Strings words = split(line);
      const std::string first = words.empty() ? "" : lower(words[0]);
      if (first == "deb") {
        result += "deb-src" + trim(line).substr(first.size()) + "\n";
      } else if (first != "deb-src") {
        result += (first == "types:" ? "Types: deb-src" : line) + "\n";
      }
    }
    return result;
  }

  Command command(const std::string& program, const Strings& arguments) const {
    Strings words = {program, "-q"};
    for (const std::string& setting :
         Strings{"Dir::Etc::SourceList=/dev/null", "Dir::Etc::SourceParts=" + (state_ / "sources").string(),
                 "Dir::State::Lists=" + (state_ / "lists").string(), "Dir::Cache=" + state_.string(),
                 "Acquire::Retries=1", "Acquire::http::Timeout=20", "Acquire::https::Timeout=20"}) {
      append(words, {"-o", setting});
    }
    append(words, arguments);
    return {.arguments = words, .inherit_environment = true};  // for the user's proxy
  }

  Path state_;
  FileLock lock_{state_ / "in-use"};
};

Path download_folder(const std::string& package, const std::string& version) {
  return cache_folder() / "sources" / (package + "_" + replace_all(version, ":", "%3a"));
}

/// The version that now lies in its download folder.
std::string obtain(const project::DebianSource& source) {
  if (fs::exists(download_folder(source.package, source.version))) return source.version;
  const Apt apt;
  Strings versions = apt.listed_versions(source.package);
  if (contains(versions, source.version) &&
      apt.download(source.package, source.version, download_folder(source.package, source.version)).ok()) {
    return source.version;
  }
  std::string complaints = apt.update().err;
  versions = apt.listed_versions(source.package);
  std::stable_partition(versions.begin(), versions.end(),
                        [&](const std::string& version) { return version == source.version; });
  for (const std::string& version : versions) {
    const Path folder = download_folder(source.package, version);
    if (fs::exists(folder)) return version;
    const Outcome outcome = apt.download(source.package, version, folder);
    if (outcome.ok()) return version;
    complaints = outcome.err;
  }
  throw Error("the source package {} {}\n{}", source.package,
              versions.empty() ? "is in none of this machine's apt archives"
                               : "could not be downloaded at any listed version: " + join(versions, ", "),
              last_lines(complaints, 10));
}

}  // namespace

std::string unpack_debian_source(const project::DebianSource& source, const Path& destination,
                                 const Strings& options) {
  install_packages({"dpkg-dev"});
  std::string version = obtain(source);
  const Path folder = download_folder(source.package, version);
  for (const Path& file : files_below(folder)) {
    if (file.extension() != ".dsc") continue;
    Strings arguments = {"dpkg-source", "--no-copy"};
    append(arguments, options);
    append(arguments, {"--extract", file, destination});
    run_checked({.arguments = arguments});
    return version;
  }
  throw Error("{}: the download is damaged; remove this folder", folder.string());
}

Strings packages_with_file(const std::string& pattern) try {
  if (!find_program("apt-get")) return {};
  Strings arguments = {"sh", "-c",
                       R"(pattern=$0; /usr/lib/apt/apt-helper cat-file "$@" | grep -iE -- "$pattern")",
                       fmt::format("^({})[[:space:]]", pattern)};
  for (const Path& list : Apt("apt-contents").contents()) arguments.push_back(list);
  Strings packages;
  // A line is a path, and then "section/package" for each that holds it, with commas between.
  for (const std::string& line : lines_of(run({.arguments = arguments}).out)) {
    for (const std::string& holder : split(split(line).back(), ","))
      add_once(packages, Path(holder).filename());
  }
  return packages;
} catch (const std::exception& error) {
  say("note: no package can be looked up: {}", error.what());
  return {};
}

void install_packages(const Strings& packages) {
  if (packages.empty()) return;
  Strings arguments = {resource("pipelines/install-packages.sh")};
  append(arguments, packages);
  run_checked({.arguments = arguments, .inherit_environment = true});
}

}  // namespace lorimer::prepare

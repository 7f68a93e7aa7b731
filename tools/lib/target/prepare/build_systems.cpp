#include <map>

#include "base/error.h"
#include "base/letters.h"
#include "target/prepare/build_options.h"
#include "target/prepare/build_plans.h"
#include "target/prepare/file_kinds.h"

namespace lorimer::prepare {
namespace {

const Strings kMakefiles = {"GNUmakefile",   "makefile",      "Makefile",    "Makefile.linux",
                            "Makefile.unix", "makefile.unix", "Makefile.gcc"};

constexpr const char* kCmakeLibraries =
    R"(ninja -C _build -t targets all | sed -n 's/: [A-Z_]*_LIBRARY_LINKER.*//p' |
  xargs -r -d '\n' ninja -C _build -j "$JOBS" -k 0)";
/// It would stop at the first file that was not built, often before the headers.
constexpr const char* kCmakeInstall =
    R"(find _build -name cmake_install.cmake -exec sed -i -E 's/file\(INSTALL .* TYPE \w+/& OPTIONAL/' {} +
cmake --install _build)";

/// For each use of a macro such as option(...): its arguments' words, up to the next use.
std::vector<Strings> uses_of(const std::string& macro, const std::string& text) {
  constexpr size_t kReach = 200;
  const std::string lowered = lower(text);
  std::vector<Strings> uses;
  for (size_t at = lowered.find(macro); at != std::string::npos;) {
    const size_t start = at + macro.size();
    at = lowered.find(macro, start);
    const std::string rest = trim(text.substr(start, std::min(kReach, at - start)));
    const Strings words = split(rest, " \t\r\n()[]',:\"");
    if (rest.starts_with("(") && !words.empty() && shell_quote(words[0]) == words[0]) uses.push_back(words);
  }
  return uses;
}

/// The variables that say where a makefile installs: the customary ones, and any that it sets to /usr.
Strings destination_variables(const std::string& makefile) {
  Strings names = {"DESTDIR", "PREFIX", "prefix"};
  for (const std::string& line : lines_of(makefile)) {
    const Strings words = split(line, " \t\r:?=");
    if (words.size() != 2 || !has_text(line, "=") || shell_quote(words[0]) != words[0]) continue;
    if (contains(split("/usr /usr/ /usr/local /usr/local/"), words[1])) add_once(names, words[0]);
  }
  return names;
}

/// The variables that must be defined for the makefile to have its rules that write source files.
Strings switches_of_generators(const std::string& makefile) {
  Strings names;
  std::string open;
  for (const std::string& line : lines_of(makefile)) {
    const Strings words = split(line);
    if (words.empty() || line.starts_with('\t')) continue;
    if (words[0].starts_with("if") || words[0] == "else" || words[0] == "endif")
      open = words[0] == "ifdef" && words.size() == 2 && is_plain(words[1]) ? words[1] : "";
    if (!open.empty() && words[0].ends_with(':') && is_source(words[0].substr(0, words[0].size() - 1), true))
      add_once(names, open);
  }
  return names;
}

/// A makefile may build nothing and list the systems to choose from. The plainest needs fewest packages.
std::string offered_platform(const std::string& makefile, std::string_view failures) {
  const Strings words = split(failures, " \t\r\n,'\"");
  const auto is_goal = [&](const std::string& word) {
    return std::ranges::any_of(lines_of(makefile), [&](const std::string& line) {
      return !line.starts_with('\t') && !line.starts_with('#') && contains(split(line, " :=\r"), word);
    });
  };
  for (const std::string& platform : split("posix unix generic linux")) {
    if (has_text(failures, "made no library") && contains(words, platform) && is_goal(platform))
      return platform;
  }
  return "";
}

/// Outside its repository, a project may not know its own version, and ask for -DNAME=<version>.
Strings wanted_versions(std::string_view failures) {
  Strings names;
  for (const std::string& word : split(failures, " \t\r\n,;'\"")) {
    if (!word.starts_with("-D") || !has_text(word, "=<")) continue;
    const std::string name = word.substr(2, word.find('=') - 2);
    if (is_plain(name) && has_word(name, "version")) add_once(names, name);
  }
  return names;
}

bool refuses_source_folder(std::string_view failures) {
  return std::ranges::any_of(lines_of(lower(failures)), [](const std::string& line) {
    return has_text(line, "error") && has_text(line, "build") &&
           (has_text(line, "source dir") || has_text(line, "source tree") || has_text(line, "in-tree"));
  });
}

/// One folder with build files: the top one or, as some projects have it, one below.
class BuildFolder {
 public:
  BuildFolder(const Survey& survey, Path folder, std::string_view failures)
      : survey_(survey), folder_(std::move(folder)), failures_(failures) {}

  std::vector<BuildPlan> plans() const {
    std::vector<BuildPlan> plans;
    if (has("CMakeLists.txt")) plans.push_back(cmake());
    if (has("meson.build")) plans.push_back(meson());
    if (has(script_)) plans.push_back(configured(""));
    if (has("configure.ac") || has("configure.in")) {
      plans.push_back(configured("autoreconf --force --install"));
      for (const std::string script : {"autogen.sh", "bootstrap", "bootstrap.sh", "buildconf"}) {
        if (has(script)) plans.push_back(configured("NOCONFIGURE=1 bash " + script));
      }
    }
    const auto makefile =
        std::find_if(kMakefiles.begin(), kMakefiles.end(), [&](auto& name) { return has(name); });
    // Beside a Makefile.in it is what an earlier configure left.
    if (makefile != kMakefiles.end() && !has(*makefile + ".in")) plans.push_back(plain_make(*makefile));
    return plans;
  }

 private:
  bool has(const std::string& name) const { return survey_.has(folder_ / name); }
  std::string text(const std::string& name) const { return survey_.text(folder_ / name); }
  std::string quoted() const { return shell_quote(folder_.string()); }
  std::string make() const { return folder_ == "." ? "make" : "make -C " + quoted(); }

  std::string inside(const std::string& command) const {
    return folder_ == "." ? command + "\n" : fmt::format("(cd {} && {})\n", quoted(), command);
  }

  /// Shells and Make take a carriage return for part of a word.
  std::string line_end_repair(const std::string& name) const {
    return has_text(text(name), "\r\n") ? "grep -rlIZ $'\\r$' . | xargs -0 sed -i 's/\\r$//'\n" : "";
  }

  BuildPlan cmake() const {
    std::map<std::string, bool> values = {{"BUILD_SHARED_LIBS", false}, {"BUILD_TESTING", false}};
    for (const Path& file : survey_.files) {
      if (file.filename() != "CMakeLists.txt" && file.extension() != ".cmake") continue;
      if (in_client_folder(file) || in_bundled_folder(file)) continue;
      for (const Strings& use : uses_of("option", survey_.text(file))) {
        if (const auto value = wanted_value(use[0], failures_)) values[use[0]] = *value;
      }
    }
    // One that always makes an archive too would make two of the same name.
    if (has_text(failures_, "multiple rules generate")) values["BUILD_SHARED_LIBS"] = true;
    std::string options;
    for (const auto& [name, value] : values)
      options += fmt::format(" \\\n  -D{}={}", name, value ? "ON" : "OFF");
    for (const std::string& name : wanted_versions(failures_))
      options += fmt::format(" \\\n  -D{}=1.0.0", name);
    return with_ninja({.system = "CMake",
                       .packages = {"cmake"},
                       .configure = fmt::format("cmake -G Ninja -S {} -B _build{}\n", quoted(), options),
                       .make_libraries = kCmakeLibraries,
                       .install = kCmakeInstall});
  }

  BuildPlan meson() const {
    std::string options;
    for (const Strings& use : uses_of("option", text("meson_options.txt") + text("meson.options"))) {
      const auto value = wanted_value(use[0], failures_);
      if (value && contains(use, "boolean")) {
        options += fmt::format(" -D{}={}", use[0], *value);
      } else if (value && contains(use, "feature")) {
        options += fmt::format(" -D{}={}", use[0], *value ? "enabled" : "disabled");
      }
    }
    return with_ninja(
        {.system = "Meson",
         .packages = {"meson"},
         .configure = fmt::format("meson setup _build {} --default-library=static --buildtype=plain{}\n",
                                  quoted(), options),
         .install = "meson install -C _build --no-rebuild"});
  }

  static BuildPlan with_ninja(BuildPlan plan) {
    append(plan.packages, {"ninja-build", "pkg-config"});
    plan.ninja_folder = "_build";
    plan.make = "ninja -C _build -j \"$JOBS\" -k 0";
    plan.honours_destdir = true;
    return plan;
  }

  std::string configure_options(bool autoconf) const {
    if (!autoconf) {
      for (const std::string option : {"--enable-static", "--static"}) {
        if (has_text(text(script_), option)) return " " + option;
      }
      return "";
    }
    Strings options = {"", "--enable-static", "--disable-shared", "--disable-dependency-tracking"};
    const std::string input = text("configure.ac") + text("configure.in");
    for (const auto& [macro, off] :
         {std::pair("ac_arg_enable", "--disable-"), std::pair("ac_arg_with", "--without-")}) {
      for (const Strings& use : uses_of(macro, input)) {
        if (wanted_value(use[0], failures_) == false) add_once(options, off + use[0]);
      }
    }
    return join(options, " ");
  }

  Strings autotools_packages() const {
    const std::string input = text("configure.ac") + text("configure.in");
    Strings packages = {"autoconf", "automake", "libtool", "pkg-config"};
    if (has_text(input, "AX_")) packages.emplace_back("autoconf-archive");
    if (has_text(input, "AM_GNU_GETTEXT") || has_text(input, "AM_ICONV"))
      append(packages, {"autopoint", "gettext"});
    return packages;
  }

  /// `generate` makes the configure script; without it the one that is there is used.
  BuildPlan configured(const std::string& generate) const {
    const bool autoconf = !generate.empty() || has_text(text(script_), "Autoconf");
    const bool apart = refuses_source_folder(failures_);
    // Copying upsets the times by which Make would decide to run the autotools again.
    const std::string command =
        (apart ? "make -C " + shell_quote((folder_ / "_build").lexically_normal().string()) : make()) +
        (autoconf && generate.empty() ? " {AUTOCONF,AUTOHEADER,AUTOMAKE,ACLOCAL}=:" : "");
    BuildPlan plan = {.system = generate.empty() ? "configure" : "autotools",
                      .configure = line_end_repair(generate.empty() ? script_ : "configure.ac"),
                      .make = command + " -k -j \"$JOBS\"",
                      .install = command + " -ik install DESTDIR=\"$DESTDIR\"",
                      .honours_destdir = has("Makefile.am")};
    if (!generate.empty()) {
      plan.packages = autotools_packages();
      if (has_text(failures_, "warnings are treated as errors"))
        plan.configure += inside("sed -i '/AM_INIT_AUTOMAKE/s/-Werror//' configure.[ai][cn]");
      // Automake wants a ChangeLog and the like, which many projects only write for a release.
      if (has_text(failures_, "error: required file './"))
        plan.configure += inside("touch AUTHORS ChangeLog NEWS README");
      plan.configure += inside(generate);
    } else if ((fs::status(survey_.root / folder_ / script_).permissions() & fs::perms::owner_exec) ==
               fs::perms::none) {
      plan.configure += "chmod -R u+x .\n";
    }
    plan.configure +=
        inside(fmt::format(fmt::runtime(apart ? "mkdir -p _build && (cd _build && ../{}{})" : "./{}{}"),
                           generate.empty() ? script_ : "configure", configure_options(autoconf)));
    return plan;
  }

  BuildPlan plain_make(const std::string& makefile) const {
    std::string command = make() + (has_text(makefile, ".") ? " -f " + makefile : "");
    // The wrapper stands in for the usual names. Overriding those would lose flags that follow them.
    for (const std::string& line : lines_of(text(makefile))) {
      const Strings words = split(line, " \t\r:?=");
      if (words.size() < 2 || words[0] != "CC" || contains(split("cc gcc clang"), words[1])) continue;
      command += " CC=\"$CC\"";
      break;
    }
    if (has_text(failures_, "No rule to make target")) {
      for (const std::string& name : switches_of_generators(text(makefile)))
        command += fmt::format(" {}=1", name);
    }
    const std::string platform = offered_platform(text(makefile), failures_);
    // Not in parallel: makefiles written by hand often leave out dependencies.
    return {.system = "Makefile",
            .configure = line_end_repair(makefile),
            .make = trim(command + " -k " + platform),
            .install = fmt::format(R"({} -ik install {{{}}}="$DESTDIR")", command,
                                   join(destination_variables(text(makefile)), ","))};
  }

  const Survey& survey_;
  Path folder_;
  std::string_view failures_;
  const std::string script_ = has("configure.sh") && !has("configure") ? "configure.sh" : "configure";
};

/// The folders just below the top that hold most of the project's own code.
std::vector<Path> code_folders(const Survey& survey) {
  std::map<Path, uintmax_t> bytes;
  for (const auto& files : {survey.sources, survey.mains}) {
    for (const Path& file : files) {
      if (file.has_parent_path()) bytes[*file.begin()] += survey.bytes({file});
    }
  }
  std::vector<Path> folders;
  for (const auto& [folder, size] : bytes) {
    if (2 * size > survey.bytes(survey.sources)) folders.push_back(folder);
  }
  return folders;
}

Strings generator_packages(const Survey& survey) {
  Strings packages;
  for (const Path& file : survey.files) {
    if (is_peripheral(file)) continue;
    if (file.extension() == ".y") add_once(packages, "bison");
    if (file.extension() == ".l") add_once(packages, "flex");
  }
  return packages;
}

}  // namespace

std::vector<BuildPlan> build_system_plans(const Survey& survey, std::string_view failures) {
  std::vector<BuildPlan> plans = BuildFolder(survey, ".", failures).plans();
  for (const Path& folder : code_folders(survey)) {
    if (plans.empty()) plans = BuildFolder(survey, folder, failures).plans();
  }
  for (const char* folder : {"cmake", "build/cmake"}) {
    if (plans.empty()) plans = BuildFolder(survey, folder, failures).plans();
  }
  for (BuildPlan& plan : plans) append(plan.packages, generator_packages(survey));
  return plans;
}

}  // namespace lorimer::prepare

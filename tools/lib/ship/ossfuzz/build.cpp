#include <unistd.h>

#include "base/copy.h"
#include "base/letters.h"
#include "base/process.h"
#include "ship/ossfuzz/directory.h"
#include "target/project/flags.h"

namespace lorimer::ossfuzz {
namespace {

Strings flags_for(const BuildRequest& request) {
  Strings flags = project::base_flags();
  if (request.sanitizer == Sanitizer::kCoverage) {
    append(flags, project::coverage_flags());
    if (request.counts_survive) append(flags, project::surviving_count_flags());
  } else {
    append(flags, request.sanitizer == Sanitizer::kAddress ? project::address_flags()
                  : request.sanitizer == Sanitizer::kUndefined
                      ? project::undefined_flags()
                      : split("-fsanitize=memory -fsanitize-memory-track-origins"));
    append(flags, project::fixed_address_flags());
    if (request.engine == Engine::kLibFuzzer) flags.emplace_back("-fsanitize=fuzzer-no-link");
  }
  append(flags, request.extra_flags);
  return flags;
}

Environment environment_for(const BuildRequest& request, const Path& folder) {
  const bool afl = request.engine == Engine::kAfl;
  const std::string flags = join(flags_for(request), " ");
  // AFL++'s compilers answer -fsanitize=fuzzer with their own driver.
  Environment environment = {{"SRC", folder / "src"},
                             {"WORK", folder / "work"},
                             {"OUT", folder / "out"},
                             {"CC", afl ? "afl-clang-fast" : "clang"},
                             {"CXX", afl ? "afl-clang-fast++" : "clang++"},
                             {"CFLAGS", flags},
                             {"CXXFLAGS", flags},
                             {"LIB_FUZZING_ENGINE", "-fsanitize=fuzzer"},
                             {"SANITIZER", name_of(request.sanitizer)},
                             {"FUZZING_ENGINE", name_of(request.engine)},
                             {"ARCHITECTURE", "x86_64"},
                             {"FUZZING_LANGUAGE", "c"},
                             {"UBSAN_OPTIONS", "silence_unsigned_overflow=1"},
                             {"GIT_CEILING_DIRECTORIES", folder}};
  if (request.sanitizer == Sanitizer::kUndefined) environment["CFLAGS"] += " -fno-sanitize=function";
  if (request.sanitizer == Sanitizer::kCoverage) {
    environment["HARNESS_FLAGS"] = "-fno-profile-instr-generate -fno-coverage-mapping";
  }
  if (afl) environment["AFL_QUIET"] = "1";
  if (request.cmplog) environment["AFL_LLVM_CMPLOG"] = "1";
  return environment;
}

Path if_present(const Path& file) {
  return fs::exists(file) ? file : Path();
}

/// Takes the [libfuzzer] section of the target's .options file, whose `dict` names a file beside it.
void read_options(const Path& file, Target& target) {
  bool in_section = false;
  for (const std::string& raw : lines_of(read_file(file))) {
    const std::string line = trim(raw);
    if (line.starts_with("[")) in_section = line == "[libfuzzer]";
    const size_t equals = line.find('=');
    if (!in_section || equals == std::string::npos || line.starts_with("#") || line.starts_with(";"))
      continue;
    const std::string key = trim(line.substr(0, equals));
    const std::string value = trim(line.substr(equals + 1));
    if (key == "dict") {
      target.dictionary = file.parent_path() / value;
    } else {
      target.libfuzzer_flags.push_back(fmt::format("-{}={}", key, value));
    }
  }
}

bool is_target(const Path& file) {
  const std::string name = file.filename();
  return is_plain(name, "-") && !name.starts_with("afl-") && fs::is_regular_file(file) &&
         access(file.c_str(), X_OK) == 0 && has_text(read_file(file), "LLVMFuzzerTestOneInput");
}

/// Puts the directory's files into $SRC, and runs the script among the `sources`.
std::vector<Target> run_script(const BuildRequest& request, const Path& folder, const Path& script,
                               const Path& sources) {
  run_checked({.arguments = {"cp", "-RT", fs::canonical(request.directory), folder / "src"}});
  run_checked({.arguments = {"bash", "-eux", script},
               .folder = sources,
               .environment = environment_for(request, folder),
               .log = folder / "build.log"});
  return targets_in(folder / "out");
}

}  // namespace

std::vector<Target> build(const BuildRequest& request) {
  const Path folder = fs::weakly_canonical(fs::absolute(request.folder));
  fs::remove_all(folder);
  for (const char* name : {"src", "work", "out"}) fs::create_directories(folder / name);
  const Path sources = folder / "src" / request.project;
  copy_folder(request.source, sources);
  return run_script(request, folder, folder / "src" / "build.sh", sources);
}

std::vector<Target> build_on(const BuildRequest& request, const std::string& done) {
  const Path folder = fs::weakly_canonical(fs::absolute(request.folder));
  const Path sources = folder / "src" / request.project;
  for (const char* name : {"src", "out"}) {
    for (const Path& old : fs::directory_iterator(folder / name)) {
      if (old != sources) fs::remove_all(old);
    }
  }
  write_file(folder / "rest.sh", replace_all(read_file(request.directory / "build.sh"), done,
                                             fmt::format("cd {}\n", shell_quote(sources.string()))));
  return run_script(request, folder, folder / "rest.sh", request.source);
}

bool is_self_contained(const project::Project& project) {
  return !project.has_cxx && std::ranges::all_of(project.link_flags, [](const std::string& flag) {
    return contains(split("-lc -lm -ldl -lrt -lpthread -pthread"), flag);
  });
}

std::vector<Target> targets_in(const Path& out) {
  std::vector<Target> targets;
  for (const auto& entry : fs::directory_iterator(fs::absolute(out))) {
    if (!is_target(entry.path())) continue;
    const std::string file = entry.path();
    Target target = {.name = entry.path().filename(),
                     .executable = file,
                     .seed_archive = if_present(file + "_seed_corpus.zip"),
                     .dictionary = if_present(file + ".dict")};
    if (fs::exists(file + ".options")) read_options(file + ".options", target);
    targets.push_back(std::move(target));
  }
  std::sort(targets.begin(), targets.end(), [](const Target& a, const Target& b) { return a.name < b.name; });
  return targets;
}

void unpack_seeds(const Target& target, const Path& folder) {
  fs::create_directories(folder);
  if (target.seed_archive.empty()) return;
  const Scratch unpacked;
  run_checked({.arguments = {"unzip", "-qo", target.seed_archive, "-d", unpacked.path()}});
  for (const Path& file : files_below(unpacked.path())) {
    const std::string seed = read_file(file);
    write_file(folder / fingerprint(seed), seed);
  }
}

}  // namespace lorimer::ossfuzz

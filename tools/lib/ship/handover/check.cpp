#include "ship/handover/check.h"

#include "base/json.h"
#include "base/own_tmp.h"
#include "ship/handover/file_rules.h"
#include "ship/ossfuzz/copyright.h"
#include "ship/pipeline/emission.h"
#include "target/project/custody.h"

namespace lorimer::handover {
namespace {

using ossfuzz::Engine;
using ossfuzz::Sanitizer;

constexpr double kStartDeadline = 300;
/// What OSS-Fuzz's run image has.
constexpr std::string_view kSystemLibraries =
    "libc libm libdl librt libpthread libresolv libgcc_s libstdc++ ld-linux-x86-64 ld-linux-aarch64";

Outcome start(const Strings& arguments, const Path& home, Environment environment = {}) {
  environment["UBSAN_OPTIONS"] = "halt_on_error=1:silence_unsigned_overflow=1";
  return run(sandboxed_with_own_tmp(
      {.arguments = arguments, .environment = environment, .deadline = kStartDeadline}, {home}));
}

Strings binary_breaches(const ossfuzz::Target& target, Sanitizer sanitizer) {
  Strings found;
  for (const std::string& line :
       lines_of(run_checked({.arguments = {"readelf", "--dynamic", target.executable}}).out)) {
    if (!has_text(line, "(NEEDED)")) continue;
    const std::string library = split(line, "[]").at(1);
    if (!contains(split(kSystemLibraries), library.substr(0, library.find(".so"))) &&
        !fs::exists(target.executable.parent_path() / library))
      found.push_back("it needs the shared library " + library);
  }
  const bool has_asan =
      has_text(run_checked({.arguments = {"nm", "--dynamic", target.executable}}).out, "__asan_init");
  if (has_asan != (sanitizer == Sanitizer::kAddress))
    found.emplace_back("it is not built with the sanitizer that was asked for");
  return found;
}

Strings libfuzzer_breaches(const ossfuzz::Target& target, Sanitizer sanitizer) {
  const Environment as_the_runner = {{"ASAN_OPTIONS", "allocator_may_return_null=1"},
                                     {"MSAN_OPTIONS", "allocator_may_return_null=1"}};
  const Scratch home;
  const Outcome bare =
      start({target.executable, "-seed=1337", sanitizer == Sanitizer::kCoverage ? "-runs=0" : "-runs=4"},
            home.path(), as_the_runner);
  if (sanitizer != Sanitizer::kCoverage && has_text(bare.err, "no interesting inputs"))
    return {"it is not instrumented"};
  if (!bare.ok()) return {"it does not start once $OUT is moved: " + last_lines(bare.err, 3)};
  ossfuzz::unpack_seeds(target, home / "seeds");
  Strings arguments = {target.executable,     "-runs=0",          "-shuffle=0",  ossfuzz::kTimeLimit,
                       ossfuzz::kMemoryLimit, "-close_fd_mask=3", home / "seeds"};
  if (!target.dictionary.empty()) arguments.push_back("-dict=" + target.dictionary.string());
  const Outcome seeded = start(arguments, home.path(), as_the_runner);
  if (has_text(seeded.err, "ParseDictionaryFile")) return {"its dictionary does not load"};
  if (seeded.ok()) return {};
  for (const std::string& line : lines_of(seeded.err)) {
    if (const size_t error = line.find("runtime error: "); error != std::string::npos)
      return {"one of its seeds makes it fail: " + line.substr(line.rfind('/', error) + 1)};
  }
  const size_t summary = seeded.err.rfind("SUMMARY: ");
  const Strings words =
      summary == std::string::npos ? Strings() : split(lines_of(seeded.err.substr(summary))[0]);
  return {"one of its seeds makes it fail" +
          (words.size() > 3 ? fmt::format(": {} ({})", words[2], Path(words[3]).filename().string()) : "")};
}

Strings afl_breaches(const ossfuzz::Target& target) {
  const Scratch home;
  write_file(home / "seeds" / "first", "hi");
  const Outcome outcome = start({"afl-fuzz", "-i", home / "seeds", "-o", home / "out", "-m", "none", "-t",
                                 "5000+", "-E", "50", "--", target.executable},
                                home.path(),
                                {{"AFL_NO_UI", "1"},
                                 {"AFL_NO_AFFINITY", "1"},
                                 {"AFL_SKIP_CPUFREQ", "1"},
                                 {"AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES", "1"}});
  return has_text(outcome.out, "All set and ready to roll")
             ? Strings()
             : Strings{"AFL++ does not start it: " + last_lines(outcome.out, 4)};
}

Strings build_breaches(const project::Layout& layout, const std::string& project, const CheckedBuild& build) {
  const Scratch folder(layout.scratch("check"));
  Strings found;
  try {
    ossfuzz::build({.directory = layout.oss_fuzz(),
                    .project = project,
                    .source = layout.source(),
                    .folder = folder / "build",
                    .engine = build.engine,
                    .sanitizer = build.sanitizer,
                    .counts_survive = false});
  } catch (const Error& error) {
    return {fmt::format("build.sh fails: {}", error.what())};
  }
  fs::rename(folder / "build" / "out", folder / "moved");
  fs::remove_all(folder / "build");
  const std::vector<ossfuzz::Target> targets = ossfuzz::targets_in(folder / "moved");
  if (targets.empty()) found.emplace_back("build.sh makes no fuzz target");
  for (const ossfuzz::Target& target : targets) {
    Strings causes = binary_breaches(target, build.sanitizer);
    if (causes.empty())
      causes =
          build.engine == Engine::kAfl ? afl_breaches(target) : libfuzzer_breaches(target, build.sanitizer);
    for (const std::string& cause : causes) found.push_back(fmt::format("{}: {}", target.name, cause));
  }
  return found;
}

void list_what_passed(const project::Layout& layout, const std::vector<CheckedBuild>& builds) {
  const Path file = layout.oss_fuzz() / "project.yaml";
  Strings sanitizers;
  Strings engines;
  for (const CheckedBuild& build : builds) {
    if (!build.breaches.empty() || build.sanitizer == Sanitizer::kCoverage) continue;
    add_once(sanitizers, name_of(build.sanitizer));
    add_once(engines, name_of(build.engine));
  }
  std::string text;
  for (const std::string& line : lines_of(read_file(file))) {
    const bool about_sanitizers = line.starts_with("sanitizers: [");
    const bool listed = about_sanitizers || line.starts_with("fuzzing_engines: [");
    text += (listed ? line.substr(0, line.find('[') + 1) +
                          join(about_sanitizers ? sanitizers : engines, ", ") + "]"
                    : line) +
            "\n";
  }
  project::Custody(layout).amend(file, text);
}

}  // namespace

void renew_directory(const project::Layout& layout) {
  const project::Custody custody(layout);
  const auto is_outdated = [&](const Path& file) {
    const Path name = file.lexically_relative(layout.oss_fuzz());
    return ossfuzz::needs_header(name) && !custody.is_users(file) &&
           read_file(file) != ossfuzz::with_header(name, read_file(file));
  };
  if (std::ranges::none_of(files_below(layout.oss_fuzz()), is_outdated)) return;
  say("{}: writing oss-fuzz/ again, with this year's headers", project::load_project(layout).name);
  pipeline::emit(layout);
}

Acceptance check(const project::Layout& layout) {
  renew_directory(layout);
  const std::string name = project::load_project(layout).name;
  Acceptance result = {.file_breaches = file_breaches(name, layout.oss_fuzz()),
                       .files = static_cast<int>(count_files(layout.oss_fuzz()))};
  result.passed = result.file_breaches.empty();
  std::vector<CheckedBuild> builds = {{Engine::kLibFuzzer, Sanitizer::kAddress, true},
                                      {Engine::kLibFuzzer, Sanitizer::kCoverage, true},
                                      {Engine::kLibFuzzer, Sanitizer::kUndefined},
                                      {Engine::kAfl, Sanitizer::kAddress}};
  if (ossfuzz::is_self_contained(project::load_project(layout)))
    builds.push_back({Engine::kLibFuzzer, Sanitizer::kMemory});
  for (CheckedBuild& build : builds) {
    if (!result.passed) break;
    say("{}: checking the {} build for {}", name, name_of(build.sanitizer), name_of(build.engine));
    build.breaches = build_breaches(layout, name, build);
    result.passed = build.breaches.empty() || !build.required;
    result.builds.push_back(build);
  }
  if (result.passed) list_what_passed(layout, result.builds);
  save(layout.root() / "check.json", result);
  return result;
}

void check_with_helper(const project::Layout& layout, const Path& checkout) {
  const Path helper = fs::absolute(checkout / "infra" / "helper.py");
  if (!fs::exists(helper))
    throw Error("{}: no such file, so this is no checkout of OSS-Fuzz", helper.string());
  if (!find_program("docker")) throw Error("OSS-Fuzz's helper needs docker, which is not on PATH");
  // Under a name of its own, so that a project which the checkout already has stays as it is.
  const std::string name = "lorimer-check-" + project::load_project(layout).name;
  const Scratch copy(checkout / "projects" / name);
  fs::copy(layout.oss_fuzz(), copy.path(), fs::copy_options::recursive);
  for (const std::string step : {"build_image --no-pull", "build_fuzzers", "check_build"}) {
    Command command = {.arguments = split(fmt::format("python3 helper {} {}", step, name)),
                       .inherit_environment = true,
                       .log = layout.log("helper")};
    command.arguments[1] = helper;
    run_checked(command);
  }
}

}  // namespace lorimer::handover

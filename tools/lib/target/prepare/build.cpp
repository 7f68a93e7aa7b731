#include "target/prepare/build.h"

#include <thread>

#include "base/copy.h"
#include "target/prepare/absent_parts.h"
#include "target/project/flags.h"

namespace lorimer::prepare {
namespace {

using project::Variant;

Path log_file(const project::Layout& layout, Variant variant) {
  return layout.log("build-" + name_of(variant));
}

Path commands_file(const project::Layout& layout) {
  return work_folder(layout, Variant::kAddress) / "commands";
}

/// The two builds run side by side. The slower one takes the cores that the other leaves as it ends.
unsigned jobs_for(Variant variant) {
  const unsigned cores = std::thread::hardware_concurrency();
  return std::max(1U, variant == Variant::kAddress ? cores : cores / 2);
}

void check(const project::Layout& layout, Variant variant, const Outcome& outcome) {
  if (outcome.ok()) return;
  const Path failed = work_folder(layout, variant) / "failed";
  const std::string log = read_file(log_file(layout, variant));
  throw BuildFailure("the {} build {}{}\nThe end of {}:\n{}{}", name_of(variant),
                     outcome.timed_out ? "ran out of time" : "failed",
                     fs::exists(failed) ? " at this command:\n  " + lines_of(read_file(failed)).at(0) : "",
                     log_file(layout, variant).string(), last_lines(log, 20), absence_advice(layout, log));
}

}  // namespace

void reset_trees(const project::Layout& layout) {
  for (const Variant variant : {Variant::kAddress, Variant::kCoverage}) {
    for (const Path& old : {layout.tree(variant), work_folder(layout, variant), log_file(layout, variant)}) {
      fs::remove_all(old);
    }
    fs::create_directories(layout.tree(variant).parent_path());
    copy_folder(layout.source(), layout.tree(variant));
  }
}

void build_trees(const project::Layout& layout, const std::string& commands) {
  Process address(build_command(layout, Variant::kAddress, commands));
  Process coverage(build_command(layout, Variant::kCoverage, commands));
  const Outcome coverage_outcome = coverage.wait();
  check(layout, Variant::kAddress, address.wait());
  check(layout, Variant::kCoverage, coverage_outcome);
}

void build_afresh(const project::Layout& layout, const std::string& commands) {
  reset_trees(layout);
  build_trees(layout, commands);
  write_file(commands_file(layout), commands);
}

bool was_built_afresh(const project::Layout& layout, const std::string& commands) {
  return fs::exists(commands_file(layout)) && trim(read_file(commands_file(layout))) == trim(commands);
}

std::string build_log(const project::Layout& layout) {
  const Path file = log_file(layout, Variant::kAddress);
  return fs::exists(file) ? read_file(file) : "";
}

Command build_command(const project::Layout& layout, Variant variant, const std::string& commands) {
  constexpr std::string_view kPrologue = R"(source "$1"
rm -f "$WORK/failed"
trap '{ set +x; } 2>/dev/null; echo "$BASH_COMMAND" >>"$WORK/failed"' ERR
set -x --
)";
  const std::string flags = join(project::compiler_flags(variant), " ");
  return {.arguments = {"bash", "-Eeu", "-c", std::string(kPrologue) + commands, "build",
                        resource("oss-fuzz-templates/compiler-wrapper/activate.sh")},
          .folder = layout.tree(variant),
          .environment = {{"CC", "clang"},
                          {"CXX", "clang++"},
                          {"CFLAGS", flags},
                          {"CXXFLAGS", flags},
                          {"WORK", work_folder(layout, variant)},
                          {"JOBS", std::to_string(jobs_for(variant))},
                          // The work directory may lie in a checkout, whose version is not the project's.
                          {"GIT_CEILING_DIRECTORIES", layout.root()},
                          {"WRAPPER_MARK", std::string(kCallMark)}},
          .log = log_file(layout, variant)};
}

Path work_folder(const project::Layout& layout, Variant variant) {
  return layout.scratch("build-" + name_of(variant));
}

Path calls_folder(const project::Layout& layout) {
  return work_folder(layout, Variant::kAddress) / "compiler-wrapper" / "calls";
}

}  // namespace lorimer::prepare

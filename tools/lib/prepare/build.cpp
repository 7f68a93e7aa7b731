#include "prepare/build.h"

#include <thread>

#include "base/process.h"
#include "prepare/diagnosis.h"
#include "project/flags.h"

namespace lorimer::prepare {
namespace {

using project::Variant;

constexpr std::array kVariants = {Variant::kAddress, Variant::kCoverage};

Path work_folder(const project::Layout& layout, Variant variant) {
  return layout.scratch("build-" + name_of(variant));
}

Path log_file(const project::Layout& layout, Variant variant) {
  return layout.log("build-" + name_of(variant));
}

Command build_command(const project::Layout& layout, Variant variant, const std::string& commands) {
  const std::string flags = join(project::compiler_flags(variant), " ");
  const std::string jobs = std::to_string(std::max(1U, std::thread::hardware_concurrency() / 2));
  const std::string script =
      fmt::format("source {}\ntrap {} ERR\nset -x\n{}",
                  shell_quote(resource("oss-fuzz-templates/compiler-wrapper/activate.sh").string()),
                  shell_quote(R"({ set +x; } 2>/dev/null; echo "$BASH_COMMAND" >>"$WORK/failed")"), commands);
  return {.arguments = {"bash", "-Eeu", "-c", script},
          .folder = layout.tree(variant),
          .environment = {{"CC", "clang"},
                          {"CXX", "clang++"},
                          {"CFLAGS", flags},
                          {"CXXFLAGS", flags},
                          {"WORK", work_folder(layout, variant)},
                          {"JOBS", jobs},
                          // The work directory may lie in a checkout, whose version is not the project's.
                          {"GIT_CEILING_DIRECTORIES", layout.root()},
                          {"WRAPPER_MARK", std::string(kCallMark)}},
          .log = log_file(layout, variant)};
}

void check(const project::Layout& layout, Variant variant, const Outcome& outcome) {
  if (outcome.ok()) return;
  const Path failed = work_folder(layout, variant) / "failed";
  const std::string log = read_file(log_file(layout, variant));
  throw BuildFailure("the {} build {}{}\nThe end of {}:\n{}{}", name_of(variant),
                     outcome.timed_out ? "ran out of time" : "failed",
                     fs::exists(failed) ? " at this command:\n  " + lines_of(read_file(failed)).at(0) : "",
                     log_file(layout, variant).string(), last_lines(log, 20), missing_dependency_advice(log));
}

}  // namespace

void reset_trees(const project::Layout& layout) {
  for (const Variant variant : kVariants) {
    for (const Path& old : {layout.tree(variant), work_folder(layout, variant), log_file(layout, variant)}) {
      fs::remove_all(old);
    }
    fs::create_directories(layout.tree(variant).parent_path());
    run_checked({.arguments = {"cp", "-a", "--reflink=auto", layout.source(), layout.tree(variant)}});
  }
}

void build_trees(const project::Layout& layout, const std::string& commands) {
  Process address(build_command(layout, Variant::kAddress, commands));
  Process coverage(build_command(layout, Variant::kCoverage, commands));
  check(layout, Variant::kAddress, address.wait());
  check(layout, Variant::kCoverage, coverage.wait());
}

Path calls_folder(const project::Layout& layout) {
  return work_folder(layout, Variant::kAddress) / "compiler-wrapper" / "calls";
}

}  // namespace lorimer::prepare

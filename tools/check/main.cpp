#include "base/tool.h"
#include "prove/triage/findings.h"
#include "ship/handover/check.h"

int main(int argc, char** argv) {
  using namespace lorimer;
  const Tool tool = {
      "check",
      "Checks a work directory's oss-fuzz/ by OSS-Fuzz's rules, without Docker, and lists in its\n"
      "project.yaml the sanitizers and engines that passed.",
      {"FOLDER"},
      {{"oss-fuzz", "a checkout of OSS-Fuzz, whose own helper then checks it too, in Docker"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const project::Layout layout(arguments.path("FOLDER"));
    const handover::Acceptance result = handover::check(layout);
    if (result.file_breaches.empty()) fmt::print("passed    {} files\n", result.files);
    for (const std::string& breach : result.file_breaches) fmt::print("failed    {}\n", breach);
    for (const handover::CheckedBuild& build : result.builds) {
      fmt::print("{:10}{}, {}\n",
                 build.breaches.empty() ? "passed"
                 : build.required       ? "failed"
                                        : "left out",
                 name_of(build.engine), name_of(build.sanitizer));
      for (const std::string& breach : build.breaches) fmt::print("          {}\n", breach);
    }
    if (const long bugs = triage::load_findings(layout.findings()).open_bugs(); bugs > 0)
      fmt::print("warning   open bugs: {}. Fix them first, or OSS-Fuzz's runs will end at them\n", bugs);
    std::fflush(stdout);
    if (!result.passed) throw Error("OSS-Fuzz would refuse {}", layout.oss_fuzz().string());
    if (arguments.has("oss-fuzz")) handover::check_with_helper(layout, arguments.path("oss-fuzz"));
  });
}

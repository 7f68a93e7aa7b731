#include "ship/hunt/reproducer.h"

#include "base/json.h"
#include "base/sandbox.h"
#include "base/template.h"
#include "prove/triage/own_tool.h"
#include "prove/triage/reproducer.h"
#include "prove/trial/detours.h"
#include "prove/trial/inputs.h"
#include "target/project/flags.h"

namespace lorimer::hunt {
namespace {

constexpr double kDeadline = 20;
const std::string kWrapping = "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup";

std::string flags_of(Lens lens) {
  return lens == Lens::kUndefined ? "-fsanitize=undefined -fno-sanitize-recover=all"
         : lens == Lens::kMemory  ? "-fsanitize=memory"
                                  : "-fsanitize=address";
}

std::string report_of(const Path& source, const project::Project& project, Lens lens, const Path& tree) {
  Strings build = split("clang -w -fuse-ld=lld -o reproducer " + flags_of(lens));
  for (const Strings& more : {project::base_flags(),
                              project::fixed_address_flags(),
                              {"-O0", source},
                              project::client_flags(project, tree),
                              project::link_arguments(project, tree)})
    append(build, more);
  if (lens == Lens::kAllocation) build.push_back(kWrapping);
  const Path folder = source.parent_path();
  if (!run(sandboxed({.arguments = build}, {folder})).ok()) return "";
  const Outcome outcome = run(sandboxed({.arguments = {folder / "reproducer"},
                                         .environment = {{"ASAN_OPTIONS", "handle_abort=1:detect_leaks=0"},
                                                         {"UBSAN_OPTIONS", triage::kUndefinedOptions}},
                                         .deadline = kDeadline},
                                        {folder}));
  return outcome.ok() ? "" : outcome.err;
}

}  // namespace

retell::Retelling reproducer_under(const project::Project& project, Lens lens, const ossfuzz::Target& target,
                                   const harness::Listing& harness, const std::string& input,
                                   const Complaint& complaint) {
  const Scratch folder;
  std::string heading = triage::heading_for(project, complaint.kind, flags_of(lens));
  if (lens == Lens::kAllocation) {
    heading += render("report-templates/failing-allocation.part",
                      {{"number", complaint.failed_allocation}, {"flags", kWrapping}});
  }
  const auto report_on = [&](const std::string& program) {
    const Path source = folder / ("reproducer" + harness.description.extension());
    write_file(source, program);
    return report_of(source, project, lens, sources_of(target, project.name));
  };
  return retell::retell({.harness = trial::without_detours(harness.code),
                         .in_cxx = harness.description.cxx,
                         .input = {input, trial::InputFormat(harness.description).document(input)},
                         .kind = complaint.kind,
                         .function = complaint.function,
                         .heading = heading,
                         .report_on = report_on,
                         .folder = folder.path()});
}

}  // namespace lorimer::hunt

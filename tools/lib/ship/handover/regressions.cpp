#include "ship/handover/regressions.h"

#include "base/sandbox.h"
#include "prove/triage/findings.h"
#include "prove/trial/detours.h"
#include "ship/ossfuzz/copyright.h"
#include "ship/ossfuzz/shared_helpers.h"

namespace lorimer::handover {
namespace {

/// An input means something only to the harness that it was found with. If that does not ship, it is added.
std::string target_for(const project::Layout& layout, const triage::Exhibit& exhibit, const Path& folder) {
  const std::string code = trial::without_detours(read_file(exhibit.harness().source()));
  const Path name = exhibit.harness().source();
  const std::string wanted = ossfuzz::with_header(name, ossfuzz::SharedHelpers(layout).shared(name, code));
  for (const Path& file : files_below(folder)) {
    if (harness::is_target_source(file) && ossfuzz::with_header(file, read_file(file)) == wanted)
      return file.stem();
  }
  std::string target = fmt::format("earlier_{}_fuzzer", fingerprint(code).substr(0, 8));
  write_file(folder / "regressions" / (target + exhibit.harness().source().extension().string()), code);
  return target;
}

}  // namespace

int add_regressions(const project::Layout& layout, const Path& folder, Strings& notes) {
  for (const char* name : {"replay.sh", "replay.c"})
    fs::copy_file(resource("oss-fuzz-templates/repository") / name, folder / name);
  int count = 0;
  for (const triage::Finding& finding : triage::load_ledger(layout).findings) {
    if (finding.status != triage::Status::kFixed || finding.verdict == trial::Blame::kHarness) continue;
    if (finding.sanitizer == "allocation") {
      notes.push_back(fmt::format("the replay leaves out {}, which needs an allocation to fail", finding.id));
      continue;
    }
    const triage::Exhibit first = triage::exhibit_of(layout.findings(), finding.id);
    std::vector<triage::Exhibit> exhibits = {first};
    append(exhibits, first.others());
    for (size_t i = 0; i < exhibits.size(); ++i) {
      const std::string name = i == 0 ? finding.id : fmt::format("{}-{}", finding.id, i + 1);
      write_file(folder / "regressions" / finding.sanitizer / target_for(layout, exhibits[i], folder) / name,
                 read_file(exhibits[i].input()));
      ++count;
    }
  }
  // Or git may change an input's line ends.
  if (count > 0) write_file(folder / "regressions" / ".gitattributes", "*/*/* binary\n");
  return count;
}

void try_regressions(const project::Layout& layout, const Path& folder, Strings& notes) {
  const Scratch home(layout.scratch("regressions"));
  const Path log = layout.log("regressions");
  fs::remove(log);
  const Command replay = {.arguments = {"bash", folder / "replay.sh"},
                          .folder = layout.source(),
                          .environment = {{"CC", "clang"}},
                          .log = log};
  if (!run(sandboxed(replay, {home.path()})).ok())
    notes.emplace_back("the replay of the fixed findings fails; see logs/regressions.log");
}

}  // namespace lorimer::handover

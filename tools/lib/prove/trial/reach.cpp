#include "prove/trial/reach.h"

namespace lorimer::trial {

coverage::Measured measure_coverage(const Target& target, const std::vector<Path>& inputs) {
  // Whole archives make the totals the same. The probe has shown that it links.
  Strings flags = coverage::instrumentation_flags();
  append(flags,
         split("-O0 -fsanitize=fuzzer -Wl,--allow-multiple-definition,--unresolved-symbols=ignore-all "
               "-fno-sanitize-coverage=inline-8bit-counters,indirect-calls,trace-cmp,stack-depth,pc-table "
               "-Wl,--whole-archive"));
  const Path measured = target.folder() / "measured";
  if (!fs::exists(measured))
    target.build(target.source().filename(), project::Variant::kCoverage, flags, measured.filename());
  return coverage::measure({.target = measured,
                            .inputs = inputs,
                            .source_root = target.layout().tree(project::Variant::kCoverage)});
}

}  // namespace lorimer::trial

#include "prove/trial/guards.h"

#include <set>

#include "prove/trial/inputs.h"
#include "prove/trial/probe.h"

namespace lorimer::trial {
namespace {

constexpr int kTrailersAfterADetour = 150;

}  // namespace

void find_guarded_calls(const project::Layout& layout, const std::string& source,
                        harness::Description& description) {
  const Target target(layout, source, description);
  Probe probe(target);
  const InputFormat format(description);
  std::mt19937_64 random(1);
  Strings inputs;
  for (const std::string& document : {noise(24, 2), noise(300, 3)}) {
    inputs.push_back(format.input(document));
    for (int count = 0; description.trailer > 0 && count < kTrailersAfterADetour; ++count)
      inputs.push_back(format.input(document, format.random_trailer(random)));
  }
  const Batch batch = probe.replay(inputs, kSecond);
  if (batch.fault) return;
  std::set<std::string> on_junk;
  for (const Run& run : batch.runs) {
    for (const uint32_t site : run.sites) on_junk.insert(target.sites()[site].function);
  }
  for (harness::Call& call : description.calls) call.after_success = !on_junk.contains(call.function);
}

}  // namespace lorimer::trial

#include "prove/triage/bench.h"

#include "prove/trial/vouching.h"

namespace lorimer::triage {
namespace {

using trial::Fault;

constexpr size_t kMostLeaksOfOneInput = 8;

bool may_be_projects(Bench& bench, const Fault& fault) {
  if (!trial::all_calls_vouched(bench.target, fault)) return false;
  bench.probe.symbols().learn({&fault});
  const trial::Scene scene(bench.target, fault, bench.probe.symbols());
  return trial::claim_on_project(scene, trial::read_contracts(scene)).has_value();
}

}  // namespace

Bench::Bench(const project::Layout& layout, const harness::Listing& listing, bool earlier)
    : code(listing.code), earlier(earlier), target(layout, code, listing.description), probe(target) {
  probe.watch_returned_frames();
}

std::vector<Fault> Bench::faults_of(const std::string& input) {
  std::vector<Fault> faults;
  probe.tolerance() = {};
  while (faults.size() < kMostLeaksOfOneInput) {
    // Twice, since a project may fail only on what an earlier run has left behind.
    const std::optional<Fault> fault = probe.replay({input, input}).fault;
    if (!fault) break;
    const auto same = [&](const Fault& other) { return other.signature() == fault->signature(); };
    if (!faults.empty() && (fault->kind != "leak" || std::ranges::any_of(faults, same))) break;
    faults.push_back(*fault);
    if (fault->kind != "leak" || !may_be_projects(*this, *fault)) break;
    probe.tolerance().leaks.push_back(fault->stack);
    if (std::ranges::none_of(leaks, same)) leaks.push_back(*fault);
  }
  return faults;
}

void Bench::isolate(const Fault& fault) {
  trial::Tolerance& tolerance = probe.tolerance() = {};
  tolerance.all_leaks =
      fault.kind != "leak" && fault.kind != "growth" && trial::all_calls_vouched(target, fault);
  for (const Fault& leak : leaks) {
    if (leak.signature() != fault.signature()) tolerance.leaks.push_back(leak.stack);
  }
}

}  // namespace lorimer::triage

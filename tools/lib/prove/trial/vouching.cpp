#include "prove/trial/vouching.h"

#include "prove/trial/inputs.h"

namespace lorimer::trial {
namespace {

/// Whether a pointer into the block passed between the harness and the project.
bool changed_hands(const Scene& scene, const Block& block) {
  return std::ranges::any_of(scene.fault.calls, [&](const ProbeCall& call) {
    return block.holds(call.result) || std::ranges::any_of(call.arguments, [&](const ProbeArgument& given) {
             return block.holds(given.value) || block.holds(given.filled);
           });
  });
}

/// Whether a variable of the harness, or memory that it allocated, pointed into the block after some call.
bool hung_from_harness(const Scene& scene, const Block& block) {
  return std::ranges::any_of(scene.fault.holdings, [&](const ProbeHolding& holding) {
    const auto allocates_holder = [&](const ProbeCall& call) {
      return !scene.site(call).project && call.result == holding.heap_holder;
    };
    return block.holds(holding.pointer) &&
           (holding.heap_holder == 0 || std::ranges::any_of(scene.fault.calls, allocates_holder));
  });
}

bool may_hold_leak(const Scene& scene) {
  return scene.fault.holdings_lost || scene.fault.call_count > scene.fault.calls.size() ||
         std::ranges::any_of(scene.fault.leaked, [&](const Block& block) {
           return changed_hands(scene, block) || hung_from_harness(scene, block);
         });
}

}  // namespace

bool all_calls_vouched(const Target& target, const Fault& fault) {
  bool any = false;
  for (const ProbeCall& call : fault.calls) {
    const Site& site = target.sites()[call.site];
    if (site.project && !site.vouched) return false;
    any |= site.project;
  }
  return any;
}

std::optional<Claim> claim_on_project(const Scene& scene, const Reading& contracts) {
  const Fault& fault = scene.fault;
  if (contracts.contract == Reading::kBroken || fault.is_resource() || !scene.in_project_code() ||
      !all_calls_vouched(scene.target, fault))
    return std::nullopt;
  if (fault.kind == "leak") {
    if (may_hold_leak(scene)) return std::nullopt;
    return Claim{.even_on_every_document = true};
  }
  // What a later call asserts whatever the document is a precondition that the harness has missed.
  if (fault.is_abort())
    return Claim{.even_on_every_document = scene.faulting_function() == scene.target.description().isf};
  if (!fault.block) return Claim();
  if (scene.in_harness_memory()) {
    // Past a longer document, the project may count on padding that its clients happen to give it.
    const bool is_short =
        InputFormat(scene.target.description()).document(fault.input).size() <= kShortDocument;
    if (!is_short || contracts.contract != Reading::kKept) return std::nullopt;
    return Claim();
  }
  if (!scene.release.empty() && changed_hands(scene, *fault.block)) return std::nullopt;
  return Claim{.even_in_a_sequence = true, .even_on_every_document = true};
}

}  // namespace lorimer::trial

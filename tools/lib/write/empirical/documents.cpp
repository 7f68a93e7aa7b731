#include "write/empirical/documents.h"

#include "learn/graph/roles.h"
#include "learn/probe/knowledge.h"
#include "learn/program/print.h"
#include "prove/trial/target.h"

namespace lorimer::empirical {
namespace {

using contracts::Contract;

constexpr size_t kLongestPurpose = 240;

std::string purpose_of(const facts::Function& function, const graph::Label& label) {
  const std::string doc = join(split(function.doc), " ");
  const std::string sentence = doc.substr(0, doc.find(". ")).substr(0, kLongestPurpose);
  return sentence.empty() ? join(label.evidence, "; ") : sentence;
}

std::string usage_of(const graph::Label& label, const graph::Triplet& triplet) {
  if (label.name == triplet.isf) return "The way in: it gets the fuzzer's input.";
  if (label.releases) return "Once, when the object is no longer needed.";
  if (contains(triplet.hpf, label.name)) return "To make an object that another call needs.";
  return fmt::format("On a {} that is set up.",
                     label.inputs().empty() ? "library" : label.inputs()[0]->object);
}

/// With the API's own names, since a client's variables mean nothing here.
std::string example_of(const facts::Function& function, const graph::Label& label) {
  if (function.native) return "";
  Strings arguments;
  for (const graph::Slot& slot : label.parameters)
    arguments.push_back(slot.part == "null" ? "NULL" : (slot.part.ends_with("-out") ? "&" : "") + slot.name);
  const bool is_method = function.form == facts::Form::kMethod;
  return fmt::format("{}({});", is_method ? arguments[0] + "->" + function.member : label.name,
                     join(arguments, ", "));
}

stages::Document document_of(const stages::Workshop& workshop, const Contract& contract,
                             const graph::Triplet& triplet) {
  const contracts::Api& api = workshop.api;
  const facts::Function& function = api.function(contract.function);
  graph::Label label = graph::label_of(api, contract);
  if (const graph::Label* stored = workshop.labels.find(label.name))
    std::tie(label.roles, label.releases) = std::tie(stored->roles, stored->releases);
  stages::Document document = {label, function.signature(), purpose_of(function, label),
                               usage_of(label, triplet), example_of(function, label)};
  if (contract.success->value) document.success = program::text_of(contract.success->value, api.facts);
  for (const contracts::Expression& condition : contract.preconditions)
    document.preconditions.push_back(replace_all(program::text_of(condition, api.facts), "$", ""));
  return document;
}

/// A function that is labelled as a way in by hand, or that the probe could not feed, starts from its
/// guesses.
void open_unprobed(Contract& contract) {
  if (contract.openings.empty())
    throw trial::Rejection({harness::Reason::kNoAlternative,
                            "none of its parameters can carry a document",
                            {contract.function}});
  contract.parameters[contract.openings[0].parameter] = contract.openings[0].claim;
}

/// A way in that was seen to read the file which it is named must not get the document for that name. Any
/// failure would end, and the harness would open whatever the input says.
void keep_to_files(Contract& contract) {
  for (contracts::Claim& claim : contract.parameters) {
    if (claim->shape != contracts::Shape::kPath || !claim->document) continue;
    const auto is_text = [](const contracts::Hypothesis& one) {
      return one.shape == contracts::Shape::kInput;
    };
    claim.hypotheses.erase(
        std::remove_if(claim.hypotheses.begin() + claim.chosen, claim.hypotheses.end(), is_text),
        claim.hypotheses.end());
  }
}

}  // namespace

void write_documents(const stages::Workshop& workshop, stages::Draft& draft) {
  probe::Knowledge knowledge = probe::load_knowledge(workshop.layout);
  const std::string& isf = draft.triplet.isf;
  const probe::Way* way = knowledge.way(isf);
  const bool probed = way != nullptr && way->obstacle.empty();
  if (probed) {
    for (const auto& [name, contract] : way->contracts) knowledge.contracts[name] = contract;
  }
  draft.protocol = probed ? way->protocol : protocol::Protocol{.isf = isf};
  draft.leaking = probed ? way->leaking : Strings();
  draft.documents.clear();
  const Strings functions = draft.triplet.functions();
  for (const std::string& name : functions) {
    const auto known = knowledge.contracts.find(name);
    if (const stages::Alternative* dropped = workshop.steering.find(stages::Change::kLeaveOut, name)) {
      draft.left_out.push_back(name + ": " + dropped->why);
      draft.protocol->drop(name);
    } else if (known == knowledge.contracts.end()) {
      draft.documents.push_back({.label = {.name = name}});
    } else {
      if (name == isf) probed ? keep_to_files(known->second) : open_unprobed(known->second);
      draft.documents.push_back(document_of(workshop, draft.contracts[name] = known->second, draft.triplet));
    }
  }
  // Fields and switches of the whole library are no part of a triplet, and at every triplet's disposal.
  for (const auto& [name, contract] : knowledge.contracts) {
    const graph::Label* label = workshop.labels.find(name);
    const bool unlabelled = label == nullptr || (label->roles.empty() && label->rejected.empty() &&
                                                 contract.parameters.size() < 2);
    if (unlabelled && workshop.steering.find(stages::Change::kLeaveOut, name) == nullptr)
      draft.contracts.try_emplace(name, contract);
  }
  for (const std::string& name : draft.protocol->path()) {
    if (!draft.contracts.contains(name)) draft.protocol->drop(name);
  }
  std::erase_if(draft.protocol->makers,
                [&](const auto& entry) { return !draft.contracts.contains(entry.second[0]); });
}

}  // namespace lorimer::empirical

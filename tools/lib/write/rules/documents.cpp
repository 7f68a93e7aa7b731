#include "write/rules/documents.h"

#include <regex>

#include "learn/flow/names.h"
#include "write/plan/print.h"
#include "write/rules/success.h"

namespace lorimer::rules {
namespace {

using flow::Ownership;
using flow::Part;
using stages::Change;
using stages::Document;

constexpr size_t kLongestPurpose = 240;

std::string purpose_of(const facts::Function& function, const flow::Label& label) {
  const std::string doc = join(split(function.doc), " ");
  const std::string sentence = doc.substr(0, doc.find(". ")).substr(0, kLongestPurpose);
  return sentence.empty() ? join(label.evidence, "; ") : sentence;
}

std::string usage_of(const flow::Label& label, const flow::Triplet& triplet) {
  if (label.name == triplet.isf) return "The way in: it gets the fuzzer's input.";
  if (contains(triplet.inverse, label.name)) return "On what the way in wrote, never on the fuzzer's input.";
  if (label.releases) return "Once, when the object is no longer needed.";
  if (contains(triplet.hpf, label.name)) return "To make an object that another call needs.";
  return fmt::format("On a {} that is set up.", label.inputs().empty() ? "library" : label.subject()->object);
}

/// With the API's own names, since a client's variables mean nothing here.
std::string example_of(const flow::Label& label) {
  Strings arguments;
  for (const flow::Slot& slot : label.parameters) {
    const bool by_address = slot.part == Part::kObjectOut || slot.part == Part::kBytesOut ||
                            slot.part == Part::kNumberOut || slot.part == Part::kLengthInOut;
    if (slot.part != Part::kFromMacro)
      arguments.push_back(slot.part == Part::kNull ? "NULL" : (by_address ? "&" : "") + slot.name);
  }
  return fmt::format("{}({});", label.macro.empty() ? label.name : label.macro, join(arguments, ", "));
}

/// Whether a client could evaluate the assertion: it names only what is public.
bool is_public(const flow::Api& api, const facts::Function& function, const std::string& assertion) {
  static const std::regex member(R"(\$(\d+)(->|\.))");
  for (std::sregex_iterator match(assertion.begin(), assertion.end(), member), end; match != end; ++match) {
    if (!api.facts.types.structures.contains(
            api.shape(function.parameters.at(std::stoul(match->str(1))).type).name))
      return false;
  }
  static const std::regex fields(R"((->|\.)\s*\w+|\$\d+)");
  return std::ranges::all_of(
      facts::identifiers_in(std::regex_replace(assertion, fields, " ")), [&](const std::string& name) {
        return name == "NULL" || api.facts.constants.contains(name) || api.facts.find(name) != nullptr;
      });
}

Strings preconditions_of(const flow::Api& api, const facts::Function& function, const flow::Label& label) {
  static const std::regex not_null(R"(\(?\$(\d+)\)?(\s*!=\s*(NULL|0|\(+void\s*\*\)\s*0\)*))?)");
  Strings conditions;
  for (const std::string& assertion : function.assertions) {
    std::smatch match;
    if (std::regex_match(assertion, match, not_null)) {
      const Part part = label.parameters.at(std::stoul(match[1])).part;
      if (part != Part::kLength && part != Part::kSetting && part != Part::kNull) continue;
    }
    if (is_public(api, function, assertion)) conditions.push_back(assertion);
  }
  for (const flow::Slot& slot : label.parameters) {
    // A size that comes from the input may be an allocation bomb.
    if (!slot.room.empty() && label.first(Part::kSide) == nullptr)
      conditions.push_back(
          fmt::format("{0} > 0 && {0} < 1 << {1}", slot.room, slot.part == Part::kRows ? 16 : 22));
  }
  // A subscript is safe only after the assertions about its range.
  std::stable_partition(conditions.begin(), conditions.end(),
                        [](const std::string& text) { return !has_text(text, "["); });
  return conditions;
}

/// The functions and macros of one argument that say "is <sort>", by that sort.
std::map<std::string, std::string> sort_tests(const stages::Workshop& workshop, const flow::Label& label,
                                              const std::string& object) {
  std::map<std::string, std::string> tests;
  const auto consider = [&](const std::string& name) {
    const Strings words = flow::words_of(name);
    if (words.size() > 2 && words[words.size() - 2] == "is" &&
        (words[0] == flow::words_of(label.name)[0] || words[0] == flow::words_of(object)[0]))
      tests.try_emplace(words.back(), name);
  };
  for (const flow::Label& test : workshop.labels.functions) {
    if (test.parameters.size() == 1 && test.parameters[0].object == object &&
        test.parameters[0].ownership == Ownership::kBorrowed)
      consider(test.name);
  }
  for (const facts::Macro& macro : workshop.api.facts.macros) {
    if (macro.parameters.size() == 1) consider(macro.name);
  }
  return tests;
}

/// Where one type holds values of several sorts, a function named after a sort is meant for that sort.
std::string sort_guard(const stages::Workshop& workshop, const flow::Label& label) {
  const Strings words = flow::words_of(label.name);
  if (label.subject() == nullptr || label.releases || label.is(flow::Role::kIsf) || contains(words, "is"))
    return "";
  const std::map<std::string, std::string> tests = sort_tests(workshop, label, label.subject()->object);
  if (!tests.contains("array") && !tests.contains("string") && !tests.contains("list")) return "";
  const auto sort = std::find_if(words.rbegin(), words.rend(),
                                 [&](const std::string& word) { return tests.contains(word); });
  return sort == words.rend() ? "" : fmt::format("{}(${})", tests.at(*sort), label.position(label.subject()));
}

/// The same where a getter returns the sort as an enumerator, and the function's name leads with that.
std::string enumerated_guard(const stages::Workshop& workshop, const flow::Label& label) {
  Strings words = flow::words_of(label.name);
  if (words.size() > 3 && words[1] == "get") words.erase(words.begin() + 1);
  if (words.size() < 3 || label.subject() == nullptr || label.releases || label.is(flow::Role::kIsf))
    return "";
  const facts::Facts& facts = workshop.api.facts;
  for (const flow::Label& getter : workshop.labels.functions) {
    if (getter.parameters.size() != 1 || getter.parameters[0].object != label.subject()->object ||
        !flow::has_word(getter.name, "kind type") || getter.name == label.name)
      continue;
    const auto sorts = facts.types.enums.find(workshop.api.shape(facts.find(getter.name)->result).name);
    for (const std::string& sort : sorts == facts.types.enums.end() ? Strings() : sorts->second) {
      if (flow::words_of(sort).back() == words[1] && !contains(flow::words_of(getter.name), words[1]))
        return fmt::format("{}(${}) == {}", getter.name, label.position(label.subject()), sort);
    }
  }
  return "";
}

/// An object that travels by value cannot be null, so its errors are values that a predicate tells.
Strings validity_guards(const stages::Workshop& workshop, const flow::Label& label) {
  Strings guards;
  if (label.releases || label.subject() == nullptr || flow::has_word(label.name, "valid invalid"))
    return guards;
  const facts::Function& function = *workshop.api.facts.find(label.name);
  for (const flow::Slot* given : label.inputs()) {
    const size_t position = label.position(given);
    if (workshop.api.shape(function.parameters[position].type).pointers > 0) continue;
    const std::map<std::string, std::string> tests = sort_tests(workshop, label, given->object);
    if (tests.contains("valid")) guards.push_back(fmt::format("{}(${})", tests.at("valid"), position));
  }
  return guards;
}

bool release_more(Document& document, flow::Slot& slot) {
  const bool product = slot.makes_object() || slot.part == Part::kBytesOut;
  if (product && slot.ownership == Ownership::kBorrowed && !slot.releaser.empty()) {
    slot.ownership = Ownership::kOwned;
  } else if (slot.part == Part::kObjectInit && !document.released_on_failure && !document.success.empty()) {
    document.released_on_failure = true;
  } else if (slot.ownership == Ownership::kConsumed && !document.success.empty()) {
    slot.ownership = Ownership::kConsumedOnSuccess;
  } else if (slot.ownership == Ownership::kConsumed ||
             (slot.ownership == Ownership::kConsumedOnSuccess && !document.success.empty())) {
    // Not a call that may refuse without telling: it would sometimes keep what is then released.
    slot.ownership = Ownership::kBorrowed;
  } else {
    return false;
  }
  return true;
}

bool release_less(Document& document, flow::Slot& slot) {
  const flow::Slot* subject = document.label.subject();
  const bool second = slot.part == Part::kObject && &slot != subject && slot.object == subject->object;
  if (slot.ownership == Ownership::kOwned && slot.part != Part::kObjectInit) {
    slot.ownership = Ownership::kBorrowed;
  } else if (slot.ownership == Ownership::kConsumedOnSuccess ||
             (second && slot.ownership == Ownership::kBorrowed)) {
    slot.ownership = Ownership::kConsumed;
  } else {
    return false;
  }
  return true;
}

}  // namespace

bool apply(Change change, Document& document) {
  if (change == Change::kOtherSuccess) {
    if (document.success.empty() || has_text(document.success, "NULL")) return false;
    document.success = plan::negated(document.success);
    return true;
  }
  if (document.label.releases) return false;
  const auto shift = [&](flow::Slot& slot) {
    return change == Change::kReleaseMore ? release_more(document, slot) : release_less(document, slot);
  };
  return shift(document.label.result) || std::ranges::any_of(document.label.parameters, shift);
}

void write_documents(const stages::Workshop& workshop, stages::Draft& draft) {
  for (const std::string& name : draft.triplet.functions()) {
    if (const stages::Alternative* dropped = workshop.steering.find(Change::kLeaveOut, name)) {
      draft.left_out.push_back(name + ": " + dropped->why);
      continue;
    }
    if (contains(draft.triplet.reserve, name) && workshop.steering.find(Change::kBringIn, name) == nullptr) {
      draft.left_out.push_back(name + ": held in reserve, to keep the harness short");
      continue;
    }
    const flow::Label* label = workshop.labels.find(name);
    const facts::Function* function = workshop.api.facts.find(name);
    if (label == nullptr || function == nullptr || label->parameters.size() != function->parameters.size()) {
      draft.documents.push_back({.label = {.name = name}});
      continue;
    }
    Document document = {*label,
                         function->signature(),
                         purpose_of(*function, *label),
                         usage_of(*label, draft.triplet),
                         example_of(*label),
                         success_of(workshop.api, *function, *label),
                         preconditions_of(workshop.api, *function, *label)};
    append(document.preconditions, validity_guards(workshop, *label));
    std::string guard = sort_guard(workshop, *label);
    if (guard.empty()) guard = enumerated_guard(workshop, *label);
    if (!guard.empty()) add_once(document.preconditions, guard);
    for (const stages::Alternative& taken : workshop.steering.taken) {
      if (taken.function == name && amends_document(taken.change)) apply(taken.change, document);
    }
    draft.documents.push_back(std::move(document));
  }
}

}  // namespace lorimer::rules

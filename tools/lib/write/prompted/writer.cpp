#include "write/prompted/writer.h"

#include "base/json.h"
#include "base/template.h"
#include "learn/graph/graph.h"
#include "prove/trial/target.h"
#include "write/empirical/documents.h"
#include "write/stages/checks.h"

namespace lorimer::prompted {
namespace {

using harness::Reason;
using stages::Change;
using stages::Document;
using stages::Draft;

constexpr long kPrfsForEachEffort = 6;
constexpr size_t kLongestLesson = 600;
constexpr size_t kMostFields = 24;
enum Priority { kComments = 1, kTypes, kDocuments };

void require_whole(const model::Reply& reply, const Strings& suspects) {
  if (reply.ok()) return;
  const Reason reason = reply.ending == model::Ending::kOverBudget ? Reason::kOverBudget : Reason::kBadReply;
  throw trial::Rejection({reason, fmt::format("{}: {}", name_of(reply.ending), reply.problem), suspects});
}

std::string code_in(const model::Reply& reply, const Strings& suspects = {}) {
  require_whole(reply, suspects);
  const std::optional<std::string> code = model::fenced_block(reply.text);
  if (!code) throw trial::Rejection({Reason::kBadReply, "the reply holds no block of code", suspects});
  return *code;
}

/// A failure names every bad reply, so that one attempt asks for them all again.
Strings codes_in(const std::vector<model::Reply>& replies, const Strings& subjects) {
  Strings bad;
  for (size_t i = 0; i < replies.size(); ++i) {
    if (!replies[i].ok() || !model::fenced_block(replies[i].text)) bad.push_back(subjects[i]);
  }
  Strings codes;
  for (const model::Reply& reply : replies) codes.push_back(code_in(reply, bad));
  return codes;
}

std::string after_heading(const std::string& text, const std::string& heading, const std::string& otherwise) {
  for (const std::string& line : lines_of(text)) {
    if (const size_t at = line.find(heading); at != std::string::npos)
      return trim(replace_all(line.substr(at + heading.size()), "**", ""));
  }
  return otherwise;
}

std::string document_text(const Document& document) {
  std::string text = fmt::format("{};\nPurpose: {}\nWhen: {}\nExample: {}\n", document.signature,
                                 document.purpose, document.usage, trim(document.example));
  if (!document.success.empty())
    text += "It succeeded if " + replace_all(document.success, "$", "result") + "\n";
  for (const std::string& fact : document.label.evidence) text += "- " + fact + "\n";
  return text;
}

/// The public structures and enums that a function's signature names.
Strings types_text(const facts::Facts& facts, const facts::Function& function) {
  Strings texts;
  for (const facts::Parameter& parameter : function.parameters) {
    const facts::Shape shape = facts.types.shape_of(parameter.type);
    if (const auto values = facts.types.enums.find(shape.name); values != facts.types.enums.end())
      texts.push_back(fmt::format("{} has the constants {}; flags may also be 0, or several at once",
                                  parameter.type.base, join(values->second, ", ")));
    if (shape.signature != nullptr)
      texts.push_back("typedef " + shape.signature->declare(parameter.type.base) + ";");
    const auto fields = facts.types.structures.find(shape.name);
    if (fields == facts.types.structures.end() || fields->second.size() > kMostFields) continue;
    Strings list;
    for (const facts::Variable& field : fields->second) list.push_back(field.type.declare(field.name) + ";");
    texts.push_back(
        fmt::format("{} has the fields: {}", facts.types.display_name(shape.name), join(list, " ")));
  }
  return texts;
}

std::string in_words(const std::string& node, const std::string& nothing) {
  return node == graph::kNullNode ? nothing : "a " + node;
}

Strings names_in(const Draft& draft) {
  Strings names;
  for (const Document& document : draft.documents) names.push_back(document.label.name);
  return names;
}

}  // namespace

void Writer::gather_evidence(Draft& draft) const {
  empirical::write_documents(workshop_, draft);
  draft.contracts.clear();
  draft.protocol.reset();
  Strings wanted = {draft.triplet.isf};
  for (const std::string& name : draft.triplet.prf) {
    if (std::ssize(wanted) <= kPrfsForEachEffort * effort_ && draft.document(name) != nullptr)
      wanted.push_back(name);
  }
  // Each wanted function brings what releases its products, and one way to make what nothing else gives it.
  for (size_t next = 0; next < wanted.size() && draft.document(wanted[next]) != nullptr; ++next) {
    const graph::Label& label = draft.document(wanted[next])->label;
    for (const graph::Slot* given : label.inputs()) {
      const auto makes = [&](const std::string& name) {
        return name != label.name && draft.document(name) != nullptr &&
               std::ranges::count(draft.document(name)->label.products(), given->object,
                                  &graph::Slot::object) > 0;
      };
      const auto maker = std::ranges::find_if(draft.triplet.hpf, makes);
      if (std::none_of(wanted.begin(), wanted.begin() + next, makes) && maker != draft.triplet.hpf.end())
        add_once(wanted, *maker);
    }
    for (const graph::Slot* product : label.products()) {
      if (draft.document(product->releaser) != nullptr) add_once(wanted, product->releaser);
    }
  }
  std::erase_if(draft.documents, [&](const Document& document) {
    if (!contains(wanted, document.label.name))
      draft.left_out.push_back(document.label.name +
                               ": the model is given only the functions that matter most");
    return !contains(wanted, document.label.name);
  });
}

model::Request Writer::request(const Draft& draft, const std::string& prompt, Json values,
                               const Strings& functions) const {
  const stages::Steering& steering = workshop_.steering;
  const std::string stage = fmt::format("stage{}", draft.stage);
  const auto repeats = std::ranges::count_if(steering.taken, [&](const stages::Alternative& taken) {
    return taken.change == Change::kResample &&
           (taken.function == stage || contains(functions, taken.function));
  });
  values["isf"] = draft.triplet.isf;
  values["lesson"] = repeats > 0 && steering.last_failure && draft.stage > 2
                         ? steering.last_failure->detail.substr(0, kLongestLesson)
                         : "";
  for (const stages::Alternative& taken : steering.taken) {
    if (draft.stage == 2 && contains(functions, taken.function))
      values["lesson"] = taken.why.substr(0, kLongestLesson);
  }
  model::Request request = {
      .stage = stage,
      .system = render("configs/prompts/system.md",
                       {{"project", workshop_.api.project.name}, {"cxx", workshop_.api.project.is_cxx()}}),
      .sections = {{"The library's headers: " + join(workshop_.api.project.headers, ", ")}},
      .attempt = workshop_.seed * 1000 + repeats};
  Strings types;
  for (const std::string& name : functions) {
    const facts::Function& function = *workshop_.api.facts.find(name);
    if (draft.stage == 1 && !function.doc.empty())
      request.sections.push_back({"Its comment in the header:\n" + function.doc, kComments});
    if (draft.stage > 1)
      request.sections.push_back({document_text(*draft.document(name)),
                                  name == draft.triplet.isf ? model::Section::kEssential : kDocuments});
    for (const std::string& text : types_text(workshop_.api.facts, function)) add_once(types, text);
  }
  for (const std::string& text : types) request.sections.push_back({text, kTypes});
  request.sections.push_back({render("configs/prompts/" + prompt + ".md", values)});
  return request;
}

void Writer::write_documents(Draft& draft) {
  gather_evidence(draft);
  stages::check_documents(workshop_, draft);
  std::vector<model::Request> requests;
  for (const Document& document : draft.documents) {
    requests.push_back(request(draft, "stage1",
                               {{"name", document.label.name},
                                {"signature", document.signature},
                                {"usage", document.usage},
                                {"evidence", document.label.evidence},
                                {"success", replace_all(document.success, "$", "result")}},
                               {document.label.name}));
  }
  const std::vector<model::Reply> replies = client_.ask_all(requests);
  const Strings examples = codes_in(replies, names_in(draft));
  for (size_t i = 0; i < replies.size(); ++i) {
    Document& document = draft.documents[i];
    document.example = examples[i];
    document.purpose = after_heading(replies[i].text, "Purpose:", document.purpose);
    document.usage = after_heading(replies[i].text, "When:", document.usage);
  }
}

void Writer::write_units(Draft& draft) {
  draft.units = stages::units_of(draft);
  std::vector<model::Request> requests;
  for (const stages::Unit& unit : draft.units) {
    const bool takes_input = contains(unit.functions, draft.triplet.isf);
    requests.push_back(request(draft, "stage2",
                               {{"from", in_words(unit.from, takes_input ? "the fuzzer's input" : "nothing")},
                                {"to", in_words(unit.to, "nothing")},
                                {"functions", join(unit.functions, ", ")},
                                {"takes_input", takes_input}},
                               unit.functions));
  }
  const std::vector<model::Reply> replies = client_.ask_all(requests);
  for (size_t i = 0; i < replies.size(); ++i)
    draft.units[i].code = code_in(replies[i], draft.units[i].functions);
}

void Writer::write_prototype(Draft& draft) {
  draft.code = draft.units.size() == 1 ? "" : draft.units.at(0).code;
  for (size_t i = draft.units.size() == 1 ? 0 : 1; i < draft.units.size(); ++i) {
    const stages::Unit& unit = draft.units[i];
    draft.code = code_in(client_.ask(
        request(draft, "stage3", {{"prototype", draft.code}, {"snippet", unit.code}}, unit.functions)));
  }
}

stages::Body Writer::write_harness(Draft& draft) {
  if (strategy_ == Strategy::kOneShot) {
    gather_evidence(draft);
    stages::check_documents(workshop_, draft);
    draft.code = code_in(client_.ask(
        request(draft, "one-shot", {{"previous", workshop_.steering.last_code}}, names_in(draft))));
  } else {
    draft.code =
        code_in(client_.ask(request(draft, "stage4", {{"prototype", draft.code}}, {draft.triplet.isf})));
  }
  stages::Body body = {{fmt::format(
      "Written by a language model and proven by Lorimer. The input goes to {}.", draft.triplet.isf)}};
  for (const std::string& line : lines_of(draft.code)) body.lines.push_back({line});
  return body;
}

}  // namespace lorimer::prompted

#include "write/prompted/votes.h"

#include "base/json.h"
#include "base/template.h"

namespace lorimer::prompted {
namespace {

constexpr size_t kMostQuestions = 60;
constexpr size_t kLongestDoc = 1200;

struct Wording {
  std::string name;
  Strings for_input;
  Strings against;
};

const std::array<Wording, 3> kWordings = {
    {{"direct", {"content"}, {"label"}}, {"yes-no", {"yes"}, {"no"}}, {"choice", {"b"}, {"a", "c", "d"}}}};

struct Question {
  const graph::Label* label;
  const graph::Slot* slot;
};

/// By the reply's first word, since a letter or a "no" further on may be part of any sentence.
graph::Answer answer_in(const model::Reply& reply, const Wording& wording) {
  Strings words = split(lower(reply.text), " \t\r\n.,:;!*\"'`()");
  if (!words.empty() && words[0] == "answer") words.erase(words.begin());
  if (words.empty() || (words[0] == "a" && words.size() > 1 && lower(trim(reply.text)).starts_with("a ")))
    return graph::Answer::kNone;
  return contains(wording.for_input, words[0]) ? graph::Answer::kInput
         : contains(wording.against, words[0]) ? graph::Answer::kOther
                                               : graph::Answer::kNone;
}

std::vector<Question> open_questions(const graph::Labels& labels) {
  std::vector<Question> questions;
  for (const graph::Label& label : labels.functions) {
    for (const graph::Slot& slot : label.parameters) {
      if (slot.open && label.rejected.empty()) questions.push_back({&label, &slot});
    }
  }
  std::ranges::stable_sort(questions, std::greater(),
                           [](const Question& question) { return question.label->reach; });
  questions.resize(std::min(questions.size(), kMostQuestions));
  return questions;
}

}  // namespace

graph::Labels label_with_votes(const contracts::Api& api, const probe::Knowledge& knowledge,
                               const model::Client& client) {
  const graph::Labels unaided = graph::label_functions(api, knowledge);
  const std::vector<Question> questions = open_questions(unaided);
  std::vector<model::Request> requests;
  for (const auto& [label, slot] : questions) {
    const facts::Function& function = *api.facts.find(label->name);
    const Json values = {{"signature", function.signature()},
                         {"doc", function.doc.substr(0, kLongestDoc)},
                         {"parameter", slot->name}};
    for (const Wording& wording : kWordings) {
      requests.push_back({.stage = "label",
                          .sections = {{render("configs/prompts/vote-" + wording.name + ".md", values)}},
                          .temperature = 0});
    }
  }
  const std::vector<model::Reply> replies = client.ask_all(requests);

  graph::Ballots ballots;
  auto reply = replies.begin();
  for (const auto& [label, slot] : questions) {
    graph::Vote& vote = ballots[label->name].emplace_back(graph::Vote{slot->name});
    for (const Wording& wording : kWordings) vote.answers[wording.name] = answer_in(*reply++, wording);
  }
  return graph::label_functions(api, knowledge, ballots);
}

}  // namespace lorimer::prompted

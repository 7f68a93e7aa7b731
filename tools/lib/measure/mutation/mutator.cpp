#include "measure/mutation/mutator.h"

#include "base/text.h"
#include "measure/mutation/entry_name.h"

namespace lorimer::mutation {
namespace {

/// One question is earned in this time, and the socket is not touched more often.
constexpr std::chrono::milliseconds kQuestionInterval(100);
constexpr std::chrono::minutes kLately(5);
constexpr size_t kMaxLatelyFruitful = 32;
/// A reply costs as much as thousands of executions, so it is worth this many more.
constexpr int kGraftUses = 256;
constexpr int kGraftUsesInOneEntry = 4;
constexpr size_t kMaxGrafts = 32;
constexpr size_t kQuestionsForAnOrder = 4;
constexpr int kMillisecondsForAMaker = 500;
constexpr size_t kHexWindowStep = 8;

/// Empty if the user has removed the file: that is no reason to stop fuzzing.
std::string content_of(const Path& entry) {
  try {
    return read_file(entry);
  } catch (const Error&) {
    return "";
  }
}

}  // namespace

Mutator::Mutator(Path socket_file, Target target, unsigned seed)
    : socket_file_(std::move(socket_file)),
      target_(std::move(target)),
      random_(seed),
      server_(Socket::connect_to(socket_file_)) {}

void Mutator::note_find(const Path& entry, const Path& parent, Clock::time_point now) {
  const EntryName name(entry);
  if (name.by_model) {
    ++tally_.new_entries;
    if (name.new_edges) ++tally_.new_edge_entries;
  }
  if (name.new_edges) lately_fruitful_.push_back({entry, now});
  lately_fruitful_.push_back({parent, now});
  while (lately_fruitful_.size() > kMaxLatelyFruitful) lately_fruitful_.pop_front();
}

std::vector<Mutant> Mutator::mutate(std::string_view input, Clock::time_point now) {
  std::vector<Mutant> mutants;
  if (now - last_talk_ >= kQuestionInterval) talk(input, now, mutants);
  for (Graft& graft : grafts_) {
    for (int use = 0; use < kGraftUsesInOneEntry; ++use, --graft.uses_left) {
      mutants.push_back(
          {grafted(graft.edit, input), describe_find(graft.reply, "graft", EntryName(current_).id)});
    }
  }
  std::erase_if(grafts_, [](const Graft& graft) { return graft.uses_left <= 0; });
  return mutants;
}

// A slow target gets here seldom, so it leaves enough questions to keep the model busy meanwhile.
void Mutator::talk(std::string_view input, Clock::time_point now, std::vector<Mutant>& mutants) {
  const auto earned = std::min<size_t>((now - last_talk_) / kQuestionInterval, kMaxWaiting);
  last_talk_ = now;
  for (size_t count = 0; count < 2 * kMaxWaiting && server_.is_open(); ++count) {
    const std::optional<Message> message = server_.receive();
    if (!message) break;
    if (const auto* const answer = std::get_if<Answer>(&*message)) apply(*answer, input, mutants);
  }
  if (!server_.is_open()) server_ = Socket::connect_to(socket_file_);
  if (!server_.is_open()) return;
  send_tally();
  if (target_.maker.empty()) {
    for (size_t count = 0; count < earned; ++count) ask_about(entry_to_ask_about(now));
    return;
  }
  for (size_t count = 0; count <= earned / kQuestionsForAnOrder; ++count) {
    if (!order(entry_to_ask_about(now), input, mutants)) return;
  }
}

// A maker answers in milliseconds, and the fuzzer may not come back here for minutes, so this waits.
bool Mutator::order(const Path& entry, std::string_view visited, std::vector<Mutant>& mutants) {
  const std::string input = content_of(entry);
  const std::string_view body = target_.body_of(input);
  if (!server_.send(Order{target_.maker, std::string(body.size() <= kMaxDocument ? body : "")})) return false;
  while (server_.is_ready(Socket::kToReceive, kMillisecondsForAMaker)) {
    const std::optional<Message> message = server_.receive();
    const Made* const made = message ? std::get_if<Made>(&*message) : nullptr;
    if (made == nullptr || made->document.empty()) return made != nullptr;
    mutants.push_back(mutant_of(*made, visited));
  }
  return false;
}

// Half get the default choices, and half those of the visited entry.
Mutant Mutator::mutant_of(const Made& made, std::string_view visited) {
  std::string trailer(below(2) == 0 ? target_.trailer_of(visited) : "");
  trailer.resize(target_.trailer);
  return {made.document + trailer, describe_find(made.number, "maker", EntryName(current_).id)};
}

void Mutator::send_tally() {
  if (tally_ != Tally{} && server_.send(tally_)) tally_ = {};
}

const Path& Mutator::entry_to_ask_about(Clock::time_point now) {
  std::erase_if(lately_fruitful_, [now](const Find& find) { return now - find.time > kLately; });
  if (lately_fruitful_.empty() || below(4) == 0) return current_;
  return lately_fruitful_[below(lately_fruitful_.size())].entry;
}

void Mutator::ask_about(const Path& entry) {
  const std::string input = content_of(entry);
  const std::string_view body = target_.body_of(input);
  if (body.empty()) return;
  // Short windows come back sooner; long ones show more of the structure.
  size_t limit = window_limit(target_.encoding_of(body));
  // Hex costs up to three tokens a byte, so its windows grow only as the model keeps up.
  if (target_.encoding_of(body) == Encoding::kHex) limit = std::min(limit, kHexWindowStep * (2 + answers_));
  const size_t length = body.size() <= limit ? body.size() : limit >> below(3);
  // Drawn so that the first and last bytes, where formats keep their headers, are shown as often as any.
  const size_t end = std::clamp(1 + below(body.size() + length - 1), length, body.size());

  Question question = target_.question(body, end - length, length);
  const auto [known, is_new] = place_of_.emplace(entry, asked_.size());
  if (is_new) asked_.push_back(entry);
  question.entry = known->second;
  server_.send(question);
}

void Mutator::apply(const Answer& answer, std::string_view visited, std::vector<Mutant>& mutants) {
  const Question& question = answer.question;
  if (question.entry >= asked_.size()) return;
  ++answers_;
  if (grafts_.size() == kMaxGrafts) grafts_.pop_front();
  grafts_.push_back({edit_between(question.window, answer.replacement), answer.number, kGraftUses});

  const Path& entry = asked_[question.entry];
  const std::string parent = content_of(entry);
  std::string body(target_.body_of(parent));
  if (question.whole) {
    body = answer.replacement;
  } else {
    // AFL++ may have trimmed the entry meanwhile, which moves the window forward or breaks it.
    const size_t offset = body.rfind(question.window, question.offset);
    if (offset == std::string::npos) return;
    body.replace(offset, question.window.size(), answer.replacement);
  }

  // The parent's choices come first; the defaults and the visited entry's may lead the same bytes elsewhere.
  const std::string defaults(target_.trailer, '\0');
  Strings trailers;
  for (const auto trailer :
       {target_.trailer_of(parent), std::string_view(defaults), target_.trailer_of(visited)}) {
    if (trailer.size() == target_.trailer) add_once(trailers, std::string(trailer));
  }
  const std::string description = describe_find(answer.number, "direct", EntryName(entry).id);
  for (const std::string& trailer : trailers) mutants.push_back({body + trailer, description});
}

// Half of the time the edit is repeated where the same bytes stand, if they do. Else its new bytes go
// anywhere.
std::string Mutator::grafted(const Edit& edit, std::string_view input) {
  std::string body(target_.body_of(input));
  const size_t anywhere = below(body.size() + 1);
  const size_t match = below(2) == 0 ? body.find(edit.removed, anywhere * below(2)) : std::string::npos;
  if (match != std::string::npos) {
    body.replace(match, edit.removed.size(), edit.inserted);
  } else {
    body.replace(anywhere, below(2) * edit.inserted.size(), edit.inserted);
  }
  // An input that was too short to have a trailer gets the defaults.
  std::string trailer(target_.trailer_of(input));
  trailer.resize(target_.trailer);
  return body + trailer;
}

}  // namespace lorimer::mutation

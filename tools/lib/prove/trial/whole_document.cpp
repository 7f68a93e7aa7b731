#include "prove/trial/whole_document.h"

#include "base/regex.h"

namespace lorimer::trial {
namespace {

constexpr size_t kWrap = 256;
constexpr size_t kLong = 3000;
constexpr size_t kDocumentsTried = 3;
/// A length may count a terminator or some padding too.
constexpr uint64_t kMostPadding = 16;

/// A site's index, and the position of one of its arguments.
using Slot = std::pair<uint32_t, int>;

/// Repeated or cut to that size.
std::string sized(const std::string& document, size_t size) {
  std::string bytes;
  while (bytes.size() < size) bytes += document.empty() ? "q" : document;
  return bytes.substr(0, size);
}

class Inspector {
 public:
  explicit Inspector(const Record& record) : record_(record), probe_(record.probe()) {}

  /// This shows however the length travels, in a field or behind a callback too.
  void check_no_wrap(const std::string& document) const {
    const size_t rest = std::clamp<size_t>(document.size(), 1, kWrap - 1);
    Strings inputs;
    // The first run may initialise things.
    for (const size_t size : {rest, size_t{0}, rest, kWrap, kWrap + rest})
      inputs.push_back(input(document, size));
    const std::vector<Run> runs = probe_.replay(inputs).runs;
    const auto same = [&](size_t one, size_t other) {
      return runs[one].features == runs[other].features && runs[one].compared == runs[other].compared;
    };
    if (runs.size() == inputs.size() && !same(1, 2) && same(1, 3) && same(2, 4))
      reject(fmt::format("the length is cut to 8 bits: {} bytes run as none, and {} as {}", kWrap,
                         kWrap + rest, rest));
  }

  void check_no_cap(const std::string& document) const {
    const std::set<Slot> lengths = length_slots(document);
    const auto calls = probe_.calls_on(input(document, kLong));
    if (lengths.empty() || !calls) return;
    std::string evidence;
    for (const auto& [site, position] : lengths) {
      const Site& place = probe_.target().sites()[site];
      const auto call = std::ranges::find(*calls, site, &ProbeCall::site);
      if (is_in_loop(place) || std::ranges::count(*calls, site, &ProbeCall::site) > 1) return;
      if (call == calls->end()) continue;
      const uint64_t told = call->arguments[position].value;
      if (told >= kLong) return;
      evidence = fmt::format("of a document of {} bytes, {} (line {}) is given only {}", kLong,
                             place.function, place.line, told);
    }
    if (!evidence.empty()) reject(evidence);
    if (std::ranges::none_of(*calls, [&](const ProbeCall& call) { return is_projects(call.site); }))
      reject(fmt::format("a document of {} bytes is skipped", kLong));
  }

 private:
  std::string input(const std::string& document, size_t size) const {
    return sized(document, size) + std::string(record_.format().trailer_size(), '\0');
  }

  bool is_projects(uint32_t site) const { return probe_.target().sites()[site].project; }

  /// By how much each number exceeds the document's size, where that is little.
  std::set<std::pair<Slot, uint64_t>> near_size(const std::string& document, size_t size) const {
    std::set<std::pair<Slot, uint64_t>> found;
    for (const ProbeCall& call : probe_.calls_on(input(document, size)).value_or(std::vector<ProbeCall>())) {
      for (int position = 0; position < kProbeArguments; ++position) {
        const ProbeArgument& given = call.arguments[position];
        if ((given.kind == kProbeInt32 || given.kind == kProbeInt64) && given.value - size <= kMostPadding)
          found.insert({{call.site, position}, given.value - size});
      }
    }
    return found;
  }

  /// The arguments that follow a short document's size: the project's, or else those of a copy.
  std::set<Slot> length_slots(const std::string& document) const {
    std::set<Slot> slots;
    for (const auto& [shorter, longer] : {std::pair(5, 11), std::pair(37, 53)}) {
      const auto before = near_size(document, shorter);
      for (const auto& one : near_size(document, longer)) {
        if (before.contains(one)) slots.insert(one.first);
      }
    }
    if (std::ranges::any_of(slots, [&](const Slot& slot) { return is_projects(slot.first); }))
      std::erase_if(slots, [&](const Slot& slot) { return !is_projects(slot.first); });
    return slots;
  }

  /// A loop that feeds pieces may end at the first that is refused. The source has been formatted.
  bool is_in_loop(const Site& site) const {
    static const std::regex loop = regex_of(R"(^\s*(for|while|do)\b)");
    const Strings lines = lines_of(read_file(probe_.target().source()));
    size_t indent = std::string::npos;
    for (size_t number = std::min<size_t>(site.line, lines.size()); number > 0; --number) {
      const std::string& line = lines[number - 1];
      if (line.find_first_not_of(' ') >= indent) continue;
      if (std::regex_search(line, loop)) return true;
      indent = line.find_first_not_of(' ');
    }
    return false;
  }

  [[noreturn]] void reject(const std::string& evidence) const {
    throw Rejection({.reason = harness::Reason::kInputIgnored,
                     .detail = "the project does not get the whole document: " + evidence,
                     .suspects = {record_.description().isf}});
  }

  const Record& record_;
  Probe& probe_;
};

}  // namespace

void check_whole_document(const Record& record) {
  const Inspector inspector(record);
  Strings documents = record.best_documents(kDocumentsTried);
  documents.emplace_back("some plain words");
  for (const std::string& document : documents) inspector.check_no_wrap(document);
  inspector.check_no_cap(documents.front());
}

}  // namespace lorimer::trial

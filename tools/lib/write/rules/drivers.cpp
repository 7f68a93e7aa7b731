#include "write/rules/drivers.h"

#include "learn/flow/names.h"

namespace lorimer::rules {
namespace {

using flow::Label;
using flow::mentions;
using Line = std::vector<Drive>;

constexpr size_t kMostLines = 5;
constexpr size_t kLongestLine = 6;
constexpr std::string_view kRepeating = "next scan step fetch";
constexpr std::string_view kDriving =
    "next step fetch read parse load slurp decode decompress dispatch loop run exec start finish "
    "process";

const Label& label_of(const Cast& cast, const plan::Snippet* snippet) {
  return cast.draft.document(snippet->function)->label;
}

/// Its name without the words that only name its object, as "parser" does.
std::string verbs_of(const Label& label, const std::string& object) {
  Strings words = flow::words_of(label.action());
  std::erase_if(words, [&](const std::string& word) { return contains(flow::words_of(object), word); });
  return join(words, "_");
}

bool changes(const Cast& cast, const Label& label) {
  const facts::Parameter& subject = cast.parameter(label, label.subject());
  return !cast.api.shape(subject.type).constant &&
         (subject.is(facts::Use::kWritten) || subject.member_uses.contains(facts::Use::kWritten));
}

/// A client goes on after the bytes that such a call took, where the way in would start over.
bool consumes_bytes(const Label& label) {
  const flow::Slot* bytes = label.first(flow::Part::kSideBytes);
  return bytes != nullptr && std::ranges::any_of(label.parameters, [&](const flow::Slot& slot) {
           return slot.part == flow::Part::kLengthInOut && slot.partner == bytes->name;
         });
}

bool takes_input_into(const Cast& cast, const std::string& function, const std::string& object) {
  const Label* label = cast.workshop.labels.find(function);
  if (label == nullptr) return false;
  const bool wraps = !cast.isf().products().empty() && product_of(cast.isf(), object) == nullptr;
  if (!label->is(flow::Role::kIsf)) return wraps && product_of(*label, object) != nullptr;
  return product_of(*label, object) != nullptr ||
         (label->subject() != nullptr && label->subject()->object == object);
}

const plan::Snippet* find(const Snippets& snippets, const std::string& function) {
  const auto found = std::ranges::find(snippets, function, &plan::Snippet::function);
  return found == snippets.end() ? nullptr : *found;
}

/// Whether it writes as much as the caller has room for, so that more may be waiting.
bool fills_any_buffer(const Label& label) {
  const flow::Slot* output = label.first(flow::Part::kOutput);
  return output != nullptr && output->room.empty();
}

Drive drive_of(const Cast& cast, const plan::Snippet* snippet, bool seen_in_loop) {
  const stages::Document& document = *cast.draft.document(snippet->function);
  const bool drains = fills_any_buffer(document.label) || document.label.first(flow::Part::kRows) != nullptr;
  const bool yields = !snippet->products.empty() || document.label.first(flow::Part::kBytesOut) != nullptr;
  return {snippet, !document.success.empty() && ((seen_in_loop && yields) || drains ||
                                                 flow::has_word(document.label.action(), kRepeating))};
}

Snippets drivers_among(const Cast& cast, const std::string& session, const Snippets& candidates) {
  int furthest = 0;
  for (const plan::Snippet* snippet : candidates)
    furthest = std::max(furthest, label_of(cast, snippet).reach);
  Snippets drivers;
  for (const plan::Snippet* snippet : candidates) {
    const Label& label = label_of(cast, snippet);
    const std::string verbs = verbs_of(label, session);
    const bool heavy = label.reach * 10 >= furthest || mentions(verbs, "next start");
    if (heavy && (mentions(verbs, kDriving) || flow::has_word(verbs, "scan")) && !is_setter(label) &&
        !mentions(verbs, "write") && changes(cast, label))
      drivers.push_back(snippet);
  }
  return drivers;
}

/// A way in that is fed the input and does the work itself, unlike one that only says where the input is.
bool does_the_reading(const Cast& cast) {
  const Label& isf = cast.isf();
  return isf.products().empty() && isf.first(flow::Part::kBytes) != nullptr &&
         mentions(isf.action(), "process feed push update");
}

Line line_of(const Cast& cast, const facts::Client& client, const std::string& session,
             const Snippets& drivers) {
  Line line;
  bool opened = false;
  for (const facts::ClientCall& call : client.calls) {
    opened |= does_the_reading(cast) ? call.function == cast.isf().name
                                     : takes_input_into(cast, call.function, session);
    const plan::Snippet* driver = find(drivers, call.function);
    // A client that is handed the object ready shows where the work begins by what it starts.
    opened |= driver != nullptr && !does_the_reading(cast) && &call == client.calls.data() &&
              flow::has_word(call.function, "start");
    if (opened && driver != nullptr && line.size() < kLongestLine &&
        std::ranges::count(line, driver, &Drive::snippet) == 0)
      line.push_back(drive_of(cast, driver, call.in_loop));
  }
  return line;
}

}  // namespace

bool reads_on(const stages::Document& document) {
  return fills_any_buffer(document.label) && document.success == "$ > 0" &&
         document.label.parameters.size() == 3 && flow::mentions(document.label.name, "read");
}

bool is_setter(const Label& label) {
  return mentions(label.action(),
                  "set enable disable support use option config register allow limit tune params") &&
         !flow::has_word(label.action(), "get");
}

std::vector<Line> find_lines(const Cast& cast, const std::string& session, const Snippets& candidates) {
  const Snippets drivers = drivers_among(cast, session, candidates);
  flow::CallGraph::Nodes opening = cast.api.graph.reach({cast.isf().name}, flow::CallGraph::Through::kNames);
  std::ranges::sort(opening);
  // What the way in has done already is no merit of a line.
  const auto reach = [&](const Line& line) {
    Strings functions;
    for (const Drive& drive : line) functions.push_back(drive.snippet->function);
    flow::CallGraph::Nodes nodes = cast.api.graph.reach(functions);
    flow::CallGraph::Nodes named = cast.api.graph.reach(functions, flow::CallGraph::Through::kNames);
    std::erase_if(named, [&](int node) { return std::ranges::binary_search(opening, node); });
    return std::min(cast.api.graph.branches(nodes), 3 * cast.api.graph.branches(named));
  };
  std::vector<Line> lines;
  for (const facts::Client& client : cast.api.examples.clients()) {
    const Line line = line_of(cast, client, session, drivers);
    if (line.empty()) continue;
    const auto rival =
        std::ranges::find(lines, line[0].snippet, [](const Line& other) { return other[0].snippet; });
    if (rival == lines.end()) {
      lines.push_back(line);
    } else if (reach(line) > reach(*rival)) {
      *rival = line;
    }
  }
  // With no client to learn from, an iterator leads, and the other calls are made on each of its items.
  if (lines.empty() && !does_the_reading(cast)) {
    const bool iterates =
        std::ranges::any_of(drivers, [&](const auto* one) { return mentions(one->function, "next"); });
    for (const plan::Snippet* driver : drivers) {
      const bool lazy = label_of(cast, driver).reach > cast.isf().reach;
      if (iterates ? mentions(driver->function, "next") : lazy)
        lines.push_back({drive_of(cast, driver, false)});
    }
  }
  std::ranges::stable_sort(lines, std::greater(), reach);
  if (lines.empty()) return lines;
  const int best = reach(lines[0]);
  const Drive head = lines[0][0];
  const bool ready = std::ranges::any_of(drivers, [&](const plan::Snippet* driver) {
    return cast.api.graph.includes(opening, driver->function);
  });
  for (const plan::Snippet* driver : drivers) {
    const auto has = [&](const Line& line) { return std::ranges::count(line, driver, &Drive::snippet) > 0; };
    if (std::ranges::any_of(lines, has) || !flow::has_word(driver->function, "read") ||
        reach({{driver, false}}) * 3 < best)
      continue;
    const bool complete =
        ready || cast.api.facts.code.at(driver->function).calls.contains(head.snippet->function);
    if (complete || !head.repeats)
      lines.push_back(complete ? Line{{driver, false}} : Line{head, drive_of(cast, driver, false)});
  }
  if (ready) std::ranges::stable_sort(lines, std::greater(), reach);
  // A line that reaches little is a piece of a protocol, and not a way to read the input.
  std::erase_if(lines, [&](const Line& line) { return reach(line) * 3 < best; });
  lines.resize(std::min(lines.size(), kMostLines));
  return lines;
}

Snippets settle_rival_readers(const Cast& cast, Snippets& candidates) {
  const bool pushed = does_the_reading(cast);
  Snippets needed;
  std::erase_if(candidates, [&](const plan::Snippet* snippet) {
    const bool installs_reader =
        std::ranges::any_of(cast.api.facts.code.at(snippet->function).calls, [&](const std::string& callee) {
          const Label* label = cast.workshop.labels.find(callee);
          return label != nullptr && label->first(flow::Part::kReader) != nullptr;
        });
    if (installs_reader && pushed) needed.push_back(snippet);
    return installs_reader ||
           (pushed && !flow::has_word(cast.isf().name, "read") && !is_setter(label_of(cast, snippet)) &&
            flow::has_word(snippet->function, "read"));
  });
  return needed;
}

Snippets called_first(const Cast& cast, const std::string& object, const Snippets& candidates,
                      const std::vector<Line>& lines) {
  const bool made_by_input = product_of(cast.isf(), object) != nullptr;
  const auto starts_work = [&](const facts::ClientCall& call) {
    if (!made_by_input) return takes_input_into(cast, call.function, object);
    return std::ranges::any_of(lines,
                               [&](const Line& line) { return line[0].snippet->function == call.function; });
  };
  Snippets seen;
  std::map<const plan::Snippet*, int> counts;
  int clients = 0;
  for (const facts::Client& client : cast.api.examples.clients()) {
    const auto work = std::ranges::find_if(client.calls, starts_work);
    const auto made = std::find_if(client.calls.begin(), work, [&](const facts::ClientCall& call) {
      const Label* label = cast.workshop.labels.find(call.function);
      return label != nullptr && product_of(*label, object) != nullptr;
    });
    if (work == client.calls.end() || made == work) continue;
    ++clients;
    Snippets own;
    for (auto call = made; call != work; ++call) {
      const plan::Snippet* snippet = find(candidates, call->function);
      if (snippet != nullptr && snippet->products.empty() && changes(cast, label_of(cast, snippet)) &&
          !consumes_bytes(label_of(cast, snippet)))
        add_once(own, snippet);
    }
    for (const plan::Snippet* snippet : own) {
      if (counts[snippet]++ == 0) seen.push_back(snippet);
    }
  }
  std::erase_if(seen, [&](const plan::Snippet* snippet) { return counts[snippet] * 10 < clients * 6; });
  return seen;
}

}  // namespace lorimer::rules

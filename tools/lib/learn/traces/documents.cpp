#include "learn/traces/documents.h"

#include <bit>

#include "learn/traces/thinning.h"

namespace lorimer::traces {
namespace {

constexpr size_t kOfOneFunction = 64;
constexpr size_t kOfAllTools = 192;
constexpr size_t kInAll = 3000;
constexpr size_t kBytesInAll = 16 << 20;
constexpr size_t kMagicBytes = 4;

template <class Visit>
void for_each_document(Traces& traces, Visit visit) {
  for (std::vector<Trace>* const list : {&traces.traces, &traces.callbacks}) {
    for (Trace& trace : *list) {
      for (Call& call : trace.calls) for_each_value(call, visit);
    }
  }
}

}  // namespace

std::vector<Content> select_documents(std::vector<Content> contents, Traces& traces) {
  std::set<std::string> named;
  for_each_document(traces, [&](const Value& value) { named.insert(value.document); });
  // What the library wrote and then read back counts as written.
  std::ranges::stable_sort(contents, {}, [](const Content& content) {
    return std::pair(content.bytes.size(), !content.document.written);
  });

  using Rank = std::tuple<bool, int, size_t>;
  std::map<std::pair<bool, std::string>, std::set<Rank>> shares;
  std::map<std::string, int> alike;
  std::set<std::string> seen;
  for (size_t index = 0; index < contents.size(); ++index) {
    const auto& [document, bytes] = contents[index];
    if (!seen.insert(document.file).second) continue;
    const std::string likeness = fmt::format("{} {} {}", document.function, std::bit_width(bytes.size()),
                                             bytes.substr(0, bytes.size() / 16 > 0 ? kMagicBytes : 1));
    shares[{!document.written, document.function}].emplace(!named.contains(document.file), alike[likeness]++,
                                                           index);
  }

  std::vector<Content> selected;
  std::set<std::string> files;
  size_t bytes = 0;
  for (size_t turn = 0; turn < kOfAllTools; ++turn) {
    for (auto& [owner, ranks] : shares) {
      if (ranks.empty() || selected.size() == kInAll || (turn >= kOfOneFunction && !owner.second.empty()))
        continue;
      Content& content = contents[std::get<2>(ranks.extract(ranks.begin()).value())];
      if (bytes + content.bytes.size() > kBytesInAll) continue;
      bytes += content.bytes.size();
      files.insert(content.document.file);
      traces.documents.push_back(content.document);
      selected.push_back(std::move(content));
    }
  }
  for_each_document(traces, [&](Value& value) {
    if (!files.contains(value.document)) value.document.clear();
  });
  return selected;
}

}  // namespace lorimer::traces

#include "learn/traces/log.h"

#include <cstring>

#include "learn/traces/runtime/protocol.h"

namespace lorimer::traces {
namespace {

constexpr size_t kBeginning = 8 << 10;
constexpr size_t kShortestStream = 4;

/// What passed through one callback for one user pointer.
struct Stream {
  std::string function;
  std::string handed;
  /// The same, each piece cut to the callback's result.
  std::string delivered;
  bool fills = false;
};

struct Thread {
  Trace trace;
  std::optional<Call> call;
  Value* latest = nullptr;
  std::vector<Content> contents;
  std::vector<Stream> streams;
  std::map<uint64_t, size_t> stream_places;
  long work = 0;
};

int number_of(std::map<uint64_t, int>& numbers, uint64_t key) {
  return numbers.emplace(key, numbers.size() + 1).first->second;
}

void mark_released(std::vector<Value>& values, int identity) {
  for (Value& value : values) {
    value.released |= value.identity == identity;
    mark_released(value.before, identity);
  }
}

class Reader {
 public:
  Reader(const facts::Facts& facts, std::string place) : facts_(facts), place_(std::move(place)) {}

  void take(const RecordEvent& event, std::string_view bytes) {
    Thread& thread = threads_[{event.level, event.thread}];
    const bool names_function = static_cast<size_t>(event.number) < facts_.functions.size();
    if (names_function && (event.what == kEventHanded || event.what == kEventDelivered)) {
      const auto [place, is_new] = thread.stream_places.emplace(event.identity, thread.streams.size());
      if (is_new) thread.streams.push_back({facts_.functions[event.number].name});
      Stream& stream = thread.streams[place->second];
      stream.fills |= event.what == kEventDelivered;
      stream.handed += bytes;
      stream.delivered += bytes.substr(0, event.extent);
    } else if (names_function && event.what == kEventEnter) {
      thread.call =
          Call{.function = facts_.functions[event.number].name, .site = number_of(sites_, event.identity)};
      thread.latest = nullptr;
    } else if (thread.call) {
      take_within(thread, *thread.call, event, bytes);
    }
  }

  Log log() && {
    Log log;
    for (auto& [key, thread] : threads_) {
      for (const Stream& stream : thread.streams) {
        const std::string& bytes = stream.fills ? stream.delivered : stream.handed;
        if (bytes.size() >= kShortestStream && !has_text(bytes, place_))
          add_content(log.contents, bytes, stream.function, !stream.fills);
      }
      append(log.contents, thread.contents);
      log.work = std::max(log.work, thread.work);
      if (!thread.trace.calls.empty())
        (key.first == 0 ? log.traces : log.callbacks).push_back(std::move(thread.trace));
    }
    return log;
  }

 private:
  void take_within(Thread& thread, Call& call, const RecordEvent& event, std::string_view bytes) {
    if (event.what <= kEventAfter) {
      thread.latest = &place_of(call, event);
      thread.latest->name = bytes;
      thread.latest->kind = static_cast<Kind>(std::min<int>(event.kind, kIsLibraryHeap));
      thread.latest->number = event.number;
      thread.latest->extent = event.extent;
      if (thread.latest->is_pointer()) thread.latest->identity = number_of(identities_, event.identity);

    } else if (event.what == kEventReleased) {
      mark_released(call.arguments, number_of(identities_, event.identity));
    } else if (event.what >= kEventLeave) {
      call.jumped = event.what == kEventJump;
      thread.work = std::max(thread.work, event.number);
      thread.trace.calls.push_back(std::move(call));
      thread.call.reset();
    } else if (thread.latest != nullptr && !has_text(bytes, place_)) {
      if (event.what == kEventText) thread.latest->text = bytes;
      if (event.what == kEventGlobal) thread.latest->global = bytes;
      if (event.what == kEventOutput) add_content(thread.contents, bytes, call.function, true);
      if (event.what != kEventBytes && event.what != kEventFile) return;
      thread.latest->document = add_content(thread.contents, bytes, call.function, false);
      thread.latest->file = event.what == kEventFile;
    }
  }

  static Value& place_of(Call& call, const RecordEvent& event) {
    if (event.what == kEventArgument) return call.arguments.emplace_back();
    if (event.what == kEventResult) return call.result;
    Value& owner = event.owner < call.arguments.size() ? call.arguments[event.owner] : call.result;
    return (event.what == kEventBefore ? owner.before : owner.after).emplace_back();
  }

  const facts::Facts& facts_;
  std::string place_;
  /// By level and number, which is the order in which they began.
  std::map<std::pair<int, int>, Thread> threads_;
  std::map<uint64_t, int> identities_;
  std::map<uint64_t, int> sites_;
};

}  // namespace

Log read_log(std::string_view bytes, const facts::Facts& facts, const std::string& place) {
  Reader reader(facts, place);
  for (RecordEvent event{}; bytes.size() >= sizeof event; bytes.remove_prefix(event.size)) {
    std::memcpy(&event, bytes.data(), sizeof event);
    bytes.remove_prefix(sizeof event);
    if (event.size > bytes.size()) break;
    reader.take(event, bytes.substr(0, event.size));
  }
  return std::move(reader).log();
}

std::string add_content(std::vector<Content>& contents, std::string_view bytes, const std::string& function,
                        bool written) {
  bytes = bytes.substr(0, kRecordLongestDocument);
  if (written && bytes.size() > kBeginning)
    add_content(contents, bytes.substr(0, kBeginning), function, true);
  contents.push_back({{fingerprint(bytes), function, written}, std::string(bytes)});
  return contents.back().document.file;
}

}  // namespace lorimer::traces

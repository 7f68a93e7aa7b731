#include "measure/mutation/wire.h"

namespace lorimer::mutation {
namespace {

constexpr uint32_t kVersion = 1;

template <class T>
void put(std::string& packet, const T& value) {
  if constexpr (Record<T>) {
    for_each_field(value, [&](std::string_view, const auto& field) { put(packet, field); });
  } else if constexpr (std::is_same_v<T, std::string>) {
    put(packet, value.size());
    packet += value;
  } else {
    for (int shift = 0; shift < 32; shift += 8)
      packet += static_cast<char>(static_cast<uint32_t>(value) >> shift);
  }
}

class Reader {
 public:
  explicit Reader(std::string_view packet) : rest_(packet) {}

  template <class T>
  T get() {
    T value{};
    if constexpr (Record<T>) {
      for_each_field(value, [&]<class Field>(std::string_view, Field& field) { field = get<Field>(); });
    } else if constexpr (std::is_same_v<T, std::string>) {
      value = take(get<uint32_t>());
    } else if constexpr (std::is_same_v<T, uint32_t>) {
      int shift = -8;
      for (const unsigned char byte : take(4)) value |= uint32_t{byte} << (shift += 8);
    } else {
      static_assert(value_names(Encoding{}).size() == 2, "an encoding is read like a bool");
      const auto either = get<uint32_t>();
      sound_ = sound_ && either < 2;
      value = static_cast<T>(either);
    }
    return value;
  }

  bool read_exactly() const { return sound_ && rest_.empty(); }

 private:
  std::string_view take(size_t count) {
    sound_ = sound_ && count <= rest_.size();
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view rest_;
  bool sound_ = true;
};

bool within_limits(const Question& question) {
  return question.format.size() <= kMaxFormatName && !question.window.empty() &&
         question.window.size() <= window_limit(question.encoding);
}

bool within_limits(const Answer& answer) {
  return within_limits(answer.question) && answer.replacement.size() <= reply_limit(answer.question.encoding);
}

bool within_limits(const Tally& tally) {
  return tally.new_edge_entries <= tally.new_entries;
}

bool within_limits(const Order& order) {
  return order.maker.size() <= kMaxMakerName && order.document.size() <= kMaxDocument;
}

bool within_limits(const Made& made) {
  return made.document.size() <= kMaxDocument;
}

template <size_t kKind = 0>
std::optional<Message> get_message(Reader& reader, uint32_t kind) {
  if constexpr (kKind == std::variant_size_v<Message>) {
    return std::nullopt;
  } else {
    if (kind != kKind) return get_message<kKind + 1>(reader, kind);
    auto message = reader.get<std::variant_alternative_t<kKind, Message>>();
    if (!reader.read_exactly() || !within_limits(message)) return std::nullopt;
    return message;
  }
}

}  // namespace

std::string pack(const Message& message) {
  std::string packet;
  put(packet, kVersion);
  put(packet, message.index());
  std::visit([&packet](const auto& content) { put(packet, content); }, message);
  return packet;
}

std::optional<Message> unpack(std::string_view packet) {
  Reader reader(packet);
  if (reader.get<uint32_t>() != kVersion) return std::nullopt;
  return get_message(reader, reader.get<uint32_t>());
}

}  // namespace lorimer::mutation

// What a fuzzer and the mutation server say to each other.
//
// The socket keeps packets whole (SOCK_SEQPACKET), and the fuzzer sends only a small part of a long
// input. So a send succeeds at once or fails at once, and neither side holds half a message. A packet
// is a version, the message's kind, and its fields in order. A number has four bytes, low first; bytes
// follow their count.
#pragma once

#include <cstdint>
#include <variant>

#include "base/record.h"

namespace lorimer::mutation {

/// How bytes are shown to the model.
enum class Encoding { kText, kHex };
LORIMER_NAMES(Encoding, "text", "hex")

/// The most bytes of an input that the model sees. A byte in hex costs three characters.
constexpr size_t window_limit(Encoding encoding) {
  return encoding == Encoding::kText ? 1024 : 256;
}
/// The most bytes that the model may put in a window's place.
constexpr size_t reply_limit(Encoding encoding) {
  return 2 * window_limit(encoding);
}
inline constexpr size_t kMaxFormatName = 100;
/// The longest document that goes to a maker or comes from one.
inline constexpr size_t kMaxDocument = 16384;
inline constexpr size_t kMaxMakerName = 255;
inline constexpr size_t kMaxPacket = kMaxDocument + 4096;
/// The most questions of one fuzzer that wait for the model.
inline constexpr size_t kMaxWaiting = 30;

struct Question {
  std::string format;
  Encoding encoding = Encoding::kText;
  std::string window;
  /// The window is the whole input.
  bool whole = false;
  /// Where the fuzzer took the window from. The server only hands these back.
  uint32_t entry = 0;
  uint32_t offset = 0;
  LORIMER_FIELDS(format, encoding, window, whole, entry, offset)

  bool operator==(const Question&) const = default;
};

struct Answer {
  Question question;
  /// Counts the server's valid replies.
  uint32_t number = 0;
  std::string replacement;
  LORIMER_FIELDS(question, number, replacement)

  bool operator==(const Answer&) const = default;
};

/// What came of the model's replies since the fuzzer's last tally.
struct Tally {
  uint32_t executions = 0;
  uint32_t new_entries = 0;
  uint32_t new_edge_entries = 0;
  LORIMER_FIELDS(executions, new_entries, new_edge_entries)

  bool operator==(const Tally&) const = default;
};

/// Asks a maker for new documents, and for mutants of this one unless it is empty.
struct Order {
  std::string maker;
  std::string document;
  LORIMER_FIELDS(maker, document)

  bool operator==(const Order&) const = default;
};

/// An empty document ends the answer to an order.
struct Made {
  /// Counts the server's valid replies.
  uint32_t number = 0;
  std::string document;
  LORIMER_FIELDS(number, document)

  bool operator==(const Made&) const = default;
};

using Message = std::variant<Question, Answer, Tally, Order, Made>;

std::string pack(const Message& message);

/// Nothing unless the packet is exactly one message within the limits.
std::optional<Message> unpack(std::string_view packet);

}  // namespace lorimer::mutation

#include "measure/mutation/wire.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace lorimer::mutation {
namespace {

Message any_message() {
  const auto number = [] { return *rc::gen::arbitrary<uint32_t>(); };
  const Question question = {
      .format = *rc::gen::resize(20, rc::gen::string<std::string>()),
      .encoding = *rc::gen::element(Encoding::kText, Encoding::kHex),
      .window = *rc::gen::nonEmpty(rc::gen::container<std::string>(rc::gen::arbitrary<char>())),
      .whole = *rc::gen::arbitrary<bool>(),
      .entry = number(),
      .offset = number()};
  const std::array<Message, 3> messages = {
      question, Answer{question, number(), *rc::gen::string<std::string>()}, Tally{number(), number()}};
  return messages.at(*rc::gen::inRange(0, 3));
}

RC_GTEST_PROP(Wire, AMessageSurvivesItsPacket, ()) {
  const Message message = any_message();
  RC_ASSERT((unpack(pack(message)) == message));
}

RC_GTEST_PROP(Wire, ACutOrLengthenedPacketIsRefused, ()) {
  const std::string packet = pack(any_message());
  for (size_t size = 0; size < packet.size(); ++size) RC_ASSERT(!unpack(packet.substr(0, size)));
  RC_ASSERT(!unpack(packet + '\0'));
}

RC_GTEST_PROP(Wire, ADamagedPacketIsRefusedOrTakenForJustWhatItSays, (char damage)) {
  const std::string packet = pack(any_message());
  for (size_t at = 0; at < packet.size(); ++at) {
    std::string damaged = packet;
    damaged[at] = damage;
    if (const auto message = unpack(damaged)) RC_ASSERT(pack(*message) == damaged);
  }
}

TEST(Wire, TheLimitsAreExactAndFitInAPacket) {
  for (const Encoding encoding : {Encoding::kText, Encoding::kHex}) {
    const Answer largest = {
        {std::string(kMaxFormatName, 'f'), encoding, std::string(window_limit(encoding), 'w')},
        0,
        std::string(reply_limit(encoding), 'r')};
    EXPECT_TRUE(unpack(pack(largest)));
    EXPECT_LT(pack(largest).size(), kMaxPacket);
    std::array<Answer, 3> larger = {largest, largest, largest};
    larger[0].question.format += 'f';
    larger[1].question.window += 'w';
    larger[2].replacement += 'r';
    for (const Answer& answer : larger) EXPECT_FALSE(unpack(pack(answer)));
  }
}

}  // namespace
}  // namespace lorimer::mutation

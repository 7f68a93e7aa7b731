#include "measure/mutation/server.h"

#include <gmock/gmock.h>
#include <malloc.h>
#include <sys/socket.h>

#include "measure/mutation/service.h"
#include "scripted-model/server.h"

namespace lorimer::mutation {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Question about(const std::string& window) {
  return {.window = window, .whole = true};
}

/// The limit only keeps a broken server from hanging the test.
void await(const std::function<bool()>& condition) {
  for (int round = 0; !condition(); ++round) {
    if (round == 100'000) throw Error("waited in vain");
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

Answer next_answer(Socket& socket) {
  std::optional<Message> message;
  await([&] { return (message = socket.receive()).has_value(); });
  return std::get<Answer>(*message);
}

TEST(Desk, FuzzersTakeTurnsWithTheirNewestQuestions) {
  Desk desk({});
  for (int number = 1; number <= 40; ++number) desk.post(1, about(std::to_string(number)));
  desk.post(2, about("rare"));
  Strings order;
  while (desk.has_job()) order.push_back(desk.take_job().question.window);
  EXPECT_THAT(Strings(order.begin(), order.begin() + 3), testing::ElementsAre("40", "rare", "39"));
  EXPECT_EQ(order.back(), "11");
  EXPECT_EQ(desk.figures.dropped_questions, 10);
}

TEST(Desk, OnlyNewAndSoundRepliesArePassedOn) {
  Desk desk({});
  const Desk::Job job = {1, {.encoding = Encoding::kHex, .window = "AB", .whole = true}};
  const auto judge = [&](const std::string& text, model::Ending ending = model::Ending::kComplete) {
    return desk.judge(job, {.ending = ending, .text = text, .usage = {.requests = 1, .seconds = 2}});
  };
  EXPECT_EQ(judge("41 43").value().replacement, "AC");
  EXPECT_FALSE(judge("4143") || judge("41 42") || judge("41 4") || judge("41 44", model::Ending::kTruncated));
  EXPECT_FALSE(desk.judge(job, {.ending = model::Ending::kFailed, .problem = "down"}));
  const Figures& figures = desk.figures;
  EXPECT_EQ(
      std::tie(figures.valid_replies, figures.repeats, figures.echoes, figures.bad_replies, figures.failures),
      std::tuple(1, 1, 1, 2, 1));
  EXPECT_EQ(figures.mean_latency, 2);
}

class ServerTest : public testing::Test {
 protected:
  const Scratch folder_;
  const Path socket_ = folder_ / "socket";
  const scripted::Server model_{{{{.when = {"stall"}, .fault = scripted::Fault::kStall},
                                  {.when = {"unpaid"}, .status = 402},
                                  {.say = "mutated"}}}};
};

TEST_F(ServerTest, TheSocketIsItsOwnersAloneAndReplacesNothing) {
  const Server server(model_.profile(), {socket_});
  EXPECT_EQ(fs::status(socket_).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_THAT([&] { Socket::listen_at(socket_); }, ThrowsMessage<Error>(HasSubstr("another server")));
  write_file(folder_ / "notes", "mine");
  EXPECT_THAT([&] { Socket::listen_at(folder_ / "notes"); }, ThrowsMessage<Error>(HasSubstr("not a socket")));
  EXPECT_THAT([&] { Socket::listen_at(std::string(200, 'x')); },
              ThrowsMessage<Error>(HasSubstr("107 bytes")));
}

TEST_F(ServerTest, ALastTallyArrivesThoughItsSenderLeftAnswersUnread) {
  const Socket listener = Socket::listen_at(socket_);
  Socket fuzzer = Socket::connect_to(socket_);
  Socket peer = listener.accept();
  peer.send(Answer{about("seed"), 1, "unread"});
  fuzzer.send(Tally{5});
  fuzzer.close();
  EXPECT_EQ(peer.receive(), Message(Tally{5}));
}

TEST_F(ServerTest, NonsenseEndsOnlyItsSendersConnection) {
  const Server server(model_.profile(), {socket_});
  Socket good = Socket::connect_to(socket_);
  for (const std::string& packet : {std::string("hello"), pack(about("x")) + std::string(100'000, 'x'),
                                    pack(about(std::string(2000, 'x')))}) {
    Socket bad = Socket::connect_to(socket_);
    ASSERT_GT(send(bad.descriptor(), packet.data(), packet.size(), 0), 0);
    await([&] { return !bad.receive() && !bad.is_open(); });
  }
  good.send(about("seed"));
  EXPECT_EQ(next_answer(good).replacement, "mutated");
  EXPECT_EQ(server.figures().refused_messages, 3);
}

TEST_F(ServerTest, ThirtyTwoFuzzersAreAllServedAndMemoryStaysFlat) {
  const Server server(model_.profile(), {socket_});
  std::vector<Socket> fuzzers(32);
  for (Socket& fuzzer : fuzzers) (fuzzer = Socket::connect_to(socket_)).send(about("seed"));
  for (Socket& fuzzer : fuzzers) EXPECT_EQ(next_answer(fuzzer).replacement, "mutated");

  long sent = server.figures().questions;
  const auto heap_after_flood = [&](int rounds) {
    const Question question = about("stall" + std::string(1000, 'x'));
    for (int round = 0; round < rounds; ++round, sent += 32) {
      for (const Socket& fuzzer : fuzzers) await([&] { return fuzzer.send(question); });
    }
    await([&] { return server.figures().questions == sent; });
    return mallinfo2().uordblks;
  };
  const size_t full = heap_after_flood(50);
  // Kept, these questions would fill 32 MB.
  EXPECT_LT(heap_after_flood(1000), full + 2'000'000);
}

TEST_F(ServerTest, TheBudgetEndsTheAsking) {
  model::Profile profile = model_.profile();
  profile.parallel = 1;
  Server server(profile, {.socket = socket_, .budget = 1});
  Socket fuzzer = Socket::connect_to(socket_);
  fuzzer.send(about("first"));
  next_answer(fuzzer);
  for (size_t count = 0; count <= kMaxWaiting; ++count) fuzzer.send(about("more"));
  await([&] { return server.figures().questions == kMaxWaiting + 2; });
  server.stop();
  EXPECT_THAT(model_.requests(), testing::SizeIs(1));
}

TEST_F(ServerTest, ALastingRefusalIsAFault) {
  const Server server(model_.profile(), {socket_});
  const Socket fuzzer = Socket::connect_to(socket_);
  fuzzer.send(about("unpaid"));
  await([&] { return server.fault().has_value(); });
  EXPECT_THAT(server.figures().last_failure, HasSubstr("no credit"));
}

TEST_F(ServerTest, AResumedTrialAddsToItsFigures) {
  const Source source = prepare_source({.url = model_.profile().url}, "", {});
  EXPECT_FALSE(Service(source, folder_.path()).finish().answered());
  for (int run = 1; run <= 2; ++run) {
    Service service(source, folder_.path());
    Socket::connect_to(service.environment("", {}).at("LORIMER_MUTATOR_SOCKET")).send(Tally{10, 1, 1});
    EXPECT_EQ(service.finish().executions, 10 * run);
  }
  EXPECT_EQ(load_figures(Service::figures_file(folder_.path())).model, "scripted");
}

}  // namespace
}  // namespace lorimer::mutation

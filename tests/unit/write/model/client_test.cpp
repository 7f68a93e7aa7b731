#include "write/model/client.h"

#include <arpa/inet.h>
#include <gmock/gmock.h>

#include <future>
#include <thread>

#include "scripted-model/server.h"

namespace lorimer::model {
namespace {

using scripted::Fault;
using scripted::Rule;
using scripted::Server;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::SizeIs;
using testing::ThrowsMessage;

const Request kQuestion = {.stage = "label", .sections = {{"question"}}};

Reply reply_to(const std::vector<Rule>& rules) {
  const Server server({rules});
  return Client(server.profile()).ask(kQuestion);
}

TEST(Client, RetriesPassingFaults) {
  const Reply reply = reply_to({{.times = 1, .status = 429},
                                {.times = 1, .status = 500},
                                {.times = 1, .say = "half", .fault = Fault::kCut},
                                {.times = 1, .fault = Fault::kMalformed},
                                {.say = "<think>hm</think>answer"}});
  EXPECT_TRUE(reply.ok());
  EXPECT_EQ(reply.text, "answer");
}

TEST(Client, NamesLastingFaults) {
  EXPECT_THAT(reply_to({{.say = "on fire", .status = 500}}).problem, HasSubstr("HTTP 500: on fire"));
  EXPECT_THAT(reply_to({{.fault = Fault::kCut}}).problem, HasSubstr("no whole response"));
  EXPECT_THAT(reply_to({{.fault = Fault::kMalformed}}).problem, HasSubstr("not the JSON"));
}

TEST(Client, RecognisesUnfinishedReplies) {
  EXPECT_EQ(reply_to({{.say = "int ma", .finish_reason = "length"}}).ending, Ending::kTruncated);
  EXPECT_EQ(reply_to({{.say = "<think>let me"}}).ending, Ending::kTruncated);
  EXPECT_EQ(reply_to({{.say = "<think></think>\n"}}).ending, Ending::kEmpty);
  EXPECT_EQ(reply_to({{.say = "no", .finish_reason = "content_filter"}}).ending, Ending::kFailed);
}

TEST(Client, WaitsAsLongAsTheServerAsks) {
  const auto start = std::chrono::steady_clock::now();
  EXPECT_TRUE(reply_to({{.times = 1, .status = 429, .retry_after = "0.3"}, {.say = "now"}}).ok());
  EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(300));
}

TEST(Client, AStallEndsAtTheTimeoutOrWhenCancelled) {
  const Server server({{{.fault = Fault::kStall}}});
  Client patient(server.profile());
  auto waiting = std::async(std::launch::async, [&] { return patient.ask(kQuestion); });
  while (server.requests().empty()) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  patient.cancel();
  EXPECT_EQ(waiting.get().ending, Ending::kFailed);

  Profile hasty = server.profile();
  hasty.timeout = 0.05;
  EXPECT_THAT(Client(hasty).ask(kQuestion).problem, HasSubstr("Timeout"));
}

TEST(Client, CorrectsTheFieldsThatAModelRefuses) {
  const Server server({{{.times = 1, .status = 400, .param = "max_tokens"},
                        {.times = 1, .status = 400, .param = "temperature"},
                        {.say = "fine"}}});
  EXPECT_TRUE(Client(server.profile()).ask(kQuestion).ok());
  EXPECT_THAT(server.requests().back(),
              AllOf(HasSubstr("max_completion_tokens"), Not(HasSubstr("temperature"))));
}

TEST(Client, DropsATemperatureThatOnlyTheMessageNames) {
  const Server server(
      {{{.times = 1, .say = "`temperature` is deprecated for this model", .status = 400}, {.say = "fine"}}});
  EXPECT_TRUE(Client(server.profile()).ask(kQuestion).ok());
  EXPECT_THAT(server.requests().back(), Not(HasSubstr("temperature")));
}

TEST(Client, OutlastsALimitOnTheRateLongerThanAFault) {
  EXPECT_TRUE(reply_to({{.times = 7, .status = 429}, {.say = "at last"}}).ok());
  EXPECT_FALSE(reply_to({{.times = 7, .status = 500}, {.say = "at last"}}).ok());
}

TEST(Client, ListsTheModelsWhenOneIsUnknown) {
  for (const int status : {400, 404}) {
    EXPECT_THAT([&] { reply_to({{.say = "Model Not Exist", .status = status}}); },
                ThrowsMessage<Error>(HasSubstr("it offers: scripted")));
  }
}

TEST(Client, LiftsALowLimitThatWentOnReasoning) {
  const Server server({{{.say = "<think>let me", .finish_reason = "length"}}});
  const Client client(server.profile());
  for (const char* limit : {R"("max_tokens":70)", R"("max_tokens":4096)"}) {
    client.ask({.sections = {{"question"}}, .max_tokens = 70});
    EXPECT_THAT(server.requests().back(), HasSubstr(limit));
  }
}

TEST(Probe, RaisesALimitThatIsRefusedAsTooLow) {
  const Server server({.least_limit = 100});
  EXPECT_EQ(probe(server.profile(), "source code").model, "scripted");
}

TEST(Client, DropsSectionsWhileTheServerFindsThePromptTooLong) {
  const Server server(
      {{{.when = {"bulky"}, .say = "exceeds the context size", .status = 400}, {.say = "fine"}}});
  const Client client(server.profile());
  EXPECT_TRUE(client.ask({.sections = {{"task"}, {"a bulky example", 1}}}).ok());
  EXPECT_EQ(client.ask({.sections = {{"a bulky task"}}}).ending, Ending::kTooLong);
  EXPECT_EQ(client.ask({.sections = {{std::string(200'000, 'x')}}}).ending, Ending::kTooLong);
  EXPECT_THAT(server.requests(), SizeIs(3));
}

TEST(Account, PaysOnceForEachAttempt) {
  const Server server({{{.times = 1, .say = "first"}, {.say = "second"}}});
  const Scratch folder;
  const Account account(folder.path());
  Profile profile = server.profile();
  profile.input_price = 1000;
  profile.output_price = 10'000;
  Request request = kQuestion;
  EXPECT_FALSE(Client(profile, account).ask(request).cached);
  EXPECT_EQ(Client(profile, account).ask(request).text, "first");
  request.attempt = 1;
  request.stage = "stage1";
  EXPECT_EQ(Client(profile, account).ask(request).text, "second");
  EXPECT_EQ(account.usage().at("label").tokens(), 110);
  EXPECT_DOUBLE_EQ(account.total().cost, 0.4);
}

TEST(Account, AFailureIsNotRemembered) {
  const Server server({{{.times = 1, .status = 400}, {.say = "fine"}}});
  const Scratch folder;
  const Client client(server.profile(), Account(folder.path()));
  EXPECT_FALSE(client.ask(kQuestion).ok());
  EXPECT_TRUE(client.ask(kQuestion).ok());
}

TEST(Account, TheBudgetStopsNewRequestsButNotCachedOnes) {
  const Server server({{{.say = "fine"}}});
  const Scratch folder;
  const auto ask = [&](long attempt) {
    return Client(server.profile(), Account(folder.path(), 200))
        .ask({.sections = {{"q"}}, .attempt = attempt});
  };
  EXPECT_TRUE(ask(0).ok() && ask(1).ok());
  EXPECT_EQ(ask(2).ending, Ending::kOverBudget);
  EXPECT_TRUE(ask(0).ok());
}

TEST(Account, BoundsTheRequestsOfAllItsClients) {
  const Server server({{{.say = "fine", .delay = 0.02}}});
  const Scratch folder;
  Profile profile = server.profile();
  profile.parallel = 2;
  const auto ask_six = [&](const std::string& text) {
    std::vector<Request> requests(6, {.sections = {{text}}});
    for (size_t index = 0; index < requests.size(); ++index) requests[index].attempt = index;
    return Client(profile, Account(folder.path())).ask_all(requests);
  };
  auto other = std::async(std::launch::async, ask_six, "one");
  EXPECT_THAT(ask_six("two"), testing::Each(testing::Field(&Reply::text, "fine")));
  other.get();
  EXPECT_LE(server.most_at_once(), 2);
  EXPECT_EQ(Account(folder.path()).total().requests, 12);
}

TEST(Probe, LearnsTheModelAndAnnouncesTheHost) {
  const Server server({});
  Profile profile = server.profile();
  profile.model.clear();
  testing::internal::CaptureStderr();
  EXPECT_EQ(probe(profile, "source code").model, "scripted");
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("source code will be sent to 127.0.0.1"));
}

TEST(Probe, NamesAnUnreachableServer) {
  // A port that is bound but not listened at refuses calls, and nobody else can take it meanwhile.
  const int holder = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  ASSERT_EQ(bind(holder, reinterpret_cast<sockaddr*>(&address), size), 0);
  getsockname(holder, reinterpret_cast<sockaddr*>(&address), &size);
  const Profile gone = {
      .url = fmt::format("http://127.0.0.1:{}/v1", ntohs(address.sin_port)), .model = "any", .backoff = 0};
  EXPECT_THAT([&] { probe(gone, ""); },
              ThrowsMessage<Error>(AllOf(HasSubstr(gone.url), HasSubstr("cannot be reached"))));
  close(holder);
}

TEST(Key, IsSentButNeverShownOrStored) {
  const Server server({.rules = {{.say = "fine"}}, .key = "sesame"});
  const Profile profile = server.profile();
  const auto start = [&] { probe(profile, "source code"); };
  EXPECT_THAT(start, ThrowsMessage<Error>(HasSubstr("set " + profile.key_variable)));
  setenv(profile.key_variable.c_str(), "barley", 1);
  EXPECT_THAT(start, ThrowsMessage<Error>(AllOf(HasSubstr("refuses the key"), Not(HasSubstr("barley")))));

  setenv(profile.key_variable.c_str(), "sesame\r\n", 1);
  const Scratch folder;
  EXPECT_TRUE(Client(profile, Account(folder.path())).ask(kQuestion).ok());
  for (const Path& file : files_below(folder.path())) EXPECT_THAT(read_file(file), Not(HasSubstr("sesame")));
  unsetenv(profile.key_variable.c_str());
}

}  // namespace
}  // namespace lorimer::model

#include "write/model/chat.h"

#include <gmock/gmock.h>

#include "write/model/protocol.h"

namespace lorimer::model {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

TEST(Fit, DropsWholeSectionsFromTheLeastUseful) {
  const std::vector<Section> sections = {{"aaaa", 1}, {"task"}, {"bbbb", 2}, {"cccc", 1}};
  EXPECT_EQ(fit(sections, 100), "aaaa\n\ntask\n\nbbbb\n\ncccc");
  EXPECT_EQ(fit(sections, 6), "aaaa\n\ntask\n\nbbbb");
  EXPECT_EQ(fit(sections, 4), "task\n\nbbbb");
  EXPECT_EQ(fit(sections, 2), "task");
  EXPECT_EQ(fit(sections, 1), std::nullopt);
}

TEST(Reasoning, IsStrippedInEachOfItsForms) {
  EXPECT_EQ(without_reasoning("<think>hm</think>\n\nyes"), "yes");
  EXPECT_EQ(without_reasoning("hm</think>yes"), "yes");
  EXPECT_EQ(without_reasoning(" yes\n"), " yes\n");
  EXPECT_EQ(without_reasoning("<think>hm, yes"), std::nullopt);
}

TEST(FencedBlock, IsTheLongestClosedOne) {
  EXPECT_EQ(fenced_block("Use\n```\nf()\n```\nso:\n```c\nint x;\nint y;\n```\n"), "int x;\nint y;\n");
  EXPECT_EQ(fenced_block("```c\nint x;"), std::nullopt);
  EXPECT_EQ(fenced_block("I cannot help with that."), std::nullopt);
}

TEST(Profile, AKeyAloneChoosesNoModel) {
  setenv("OPENAI_API_KEY", "sesame", 1);
  EXPECT_FALSE(choose_profile({}));
  unsetenv("OPENAI_API_KEY");
}

TEST(Profile, VendorFieldsGoOnlyToTheirVendor) {
  const auto body = [](const std::string& name) {
    return request_body(choose_profile({name}).value(), {.grammar = "root ::= [a]"}, "hello");
  };
  EXPECT_THAT(body("openai"), AllOf(HasSubstr("max_completion_tokens"), Not(HasSubstr("temperature")),
                                    Not(HasSubstr("grammar")), Not(HasSubstr("thinking"))));
  EXPECT_THAT(body("ollama"), AllOf(HasSubstr(R"("max_tokens")"), HasSubstr("reasoning_effort")));
  EXPECT_THAT(body("deepseek"), HasSubstr(R"("thinking":{"type":"disabled"})"));
  EXPECT_THAT(body("llama.cpp"), HasSubstr(R"(,"grammar":"root ::= [a]")"));
  EXPECT_THAT(body("vLLM"), HasSubstr(R"("structured_outputs":{"grammar":)"));
}

TEST(Profile, AddressesAreTakenAsUsersPasteThem) {
  for (const char* const url : {"http://h:1/v1", " http://h:1/v1/ ", "http://h:1/v1/chat/completions"}) {
    EXPECT_EQ(choose_profile({.url = url}).value().url, "http://h:1/v1");
  }
}

TEST(Profile, AnotherModelHasNotTheProfilesPrices) {
  EXPECT_GT(choose_profile({"openai"}).value().input_price, 0);
  EXPECT_EQ(choose_profile({.llm = "openai", .model = "other"}).value().input_price, 0);
}

TEST(Profile, OllamasPortHasItsSmallWindow) {
  EXPECT_EQ(choose_profile({.url = "http://127.0.0.1:11434/v1"})->context, 4096);
  EXPECT_EQ(choose_profile({.url = "http://127.0.0.1:8000/v1"})->context, Profile().context);
}

TEST(Profile, MistakesAreNamed) {
  const auto refused = [](const Choice& choice, const auto& message) {
    EXPECT_THAT([&] { choose_profile(choice); }, ThrowsMessage<Error>(message));
  };
  refused({"opnai"}, HasSubstr("deepseek, llama.cpp, ollama, openai, vllm"));
  refused({.model = "m"}, HasSubstr("LLM_URL"));
  refused({.url = "localhost:8080"}, HasSubstr("http://"));
  refused({.url = "https://me:sesame@h/v1"}, AllOf(HasSubstr("password"), Not(HasSubstr("sesame"))));
  const Scratch folder;
  write_file(folder / "mine.yaml", "url: http://h/v1\nparallel: 0\n");
  refused({folder / "mine.yaml"}, HasSubstr("mine.yaml: parallel"));
}

TEST(Answer, OddBodiesAreSurvived) {
  const auto read = [](long status, const std::string& body) {
    return read_answer({}, {.status = status, .body = body});
  };
  const std::string spent_on_reasoning =
      R"({"choices": [{"message": {"content": null}, "finish_reason": "length"}]})";
  EXPECT_EQ(read(200, "\n\n" + spent_on_reasoning).reply.ending, Ending::kTruncated);
  EXPECT_EQ(read(200, R"({"choices": 3})").next, Answer::kRetry);
  EXPECT_THAT(read(502, "<html>Bad\nGateway</html>").reply.problem, HasSubstr("502: <html>Bad Gateway"));
  EXPECT_EQ(read(400, R"({"message": "maximum context length is 9"})").reply.ending, Ending::kTooLong);
  EXPECT_EQ(read(429, R"({"error": {"code": "insufficient_quota"}})").next, Answer::kGiveUp);
}

}  // namespace
}  // namespace lorimer::model

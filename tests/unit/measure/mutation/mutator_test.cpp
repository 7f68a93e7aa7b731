#include "measure/mutation/mutator.h"

#include <gmock/gmock.h>

#include "base/text.h"

namespace lorimer::mutation {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;
using testing::Contains;
using testing::Each;
using testing::Field;
using testing::IsEmpty;
using testing::SizeIs;

/// The test stands in for both AFL++ and the server, and moves the clock itself.
class MutatorTest : public testing::Test {
 protected:
  Path save(const std::string& name, const std::string& content) {
    write_file(folder_ / name, content);
    return folder_ / name;
  }

  std::vector<Mutant> fuzz(const Path& entry) {
    mutator_.visit(entry);
    return mutator_.mutate(read_file(entry), now_ += 10s);
  }

  template <class T>
  std::vector<T> received() {
    if (!peer_.is_open()) peer_ = listener_.accept();
    std::vector<T> found;
    while (const auto message = peer_.receive()) {
      if (const T* const wanted = std::get_if<T>(&*message)) found.push_back(*wanted);
    }
    return found;
  }

  const Scratch folder_;
  Socket listener_ = Socket::listen_at(folder_ / "socket");
  Socket peer_;
  Mutator mutator_{folder_ / "socket", {.format = "words", .trailer = 2}, 1};
  Mutator::Clock::time_point now_;
};

TEST_F(MutatorTest, TheTrailerIsHiddenAndPutBack) {
  EXPECT_THAT(fuzz(save("id:000004", "one two#1")), IsEmpty());
  const Question question = received<Question>().at(0);
  EXPECT_EQ(question.window, "one two");
  peer_.send(Answer{question, 7, "one three"});
  const std::vector<Mutant> mutants = fuzz(save("id:000005", "other#2"));
  EXPECT_EQ(mutants.at(0).bytes, "one three#1");
  EXPECT_EQ(mutants.at(0).description, "op:llm,reply:7,use:direct,from:000004");
  EXPECT_EQ(mutants.at(1).bytes, "one three\0\0"s);
  EXPECT_EQ(mutants.at(2).bytes, "one three#2");
}

TEST_F(MutatorTest, AWindowOfALongInputIsSplicedBack) {
  std::string input;
  for (int number = 0; number < 5000; ++number) input += fmt::format("{} ", number);
  const Path entry = save("id:000000", input + "##");
  fuzz(entry);
  const Question question = received<Question>().at(0);
  EXPECT_FALSE(question.whole);
  peer_.send(Answer{question, 1, "new"});
  EXPECT_EQ(fuzz(entry).at(0).bytes, input.replace(question.offset, question.window.size(), "new") + "##");
}

TEST_F(MutatorTest, HexWindowsGrowAsRepliesCome) {
  const Path entry = save("id:000000", std::string(24, '\1') + "##");
  fuzz(entry);
  const Question question = received<Question>().at(0);
  EXPECT_LE(question.window.size(), 16);
  peer_.send(Answer{question, 1, "\2"});
  fuzz(entry);
  EXPECT_TRUE(received<Question>().back().whole);
}

TEST_F(MutatorTest, AReplyIsSpentOnOtherInputsUntilItIsUsedUp) {
  fuzz(save("id:000000", "size=5;##"));
  peer_.send(Answer{received<Question>().at(0), 1, "size=-1;"});
  const Path other = save("id:000001", "count=5, depth=2#!");
  fuzz(other);
  std::vector<Mutant> mutants;
  for (int round = 0; round < 100; ++round) append(mutants, fuzz(other));
  EXPECT_THAT(mutants, Contains(Field(&Mutant::bytes, "count=-1, depth=2#!")));
  EXPECT_THAT(mutants, Each(Field(&Mutant::bytes, testing::EndsWith("#!"))));
  EXPECT_THAT(fuzz(other), IsEmpty());
}

TEST_F(MutatorTest, AGraftOnAnInputWithoutATrailerGetsTheDefaults) {
  fuzz(save("id:000000", "size=5;##"));
  peer_.send(Answer{received<Question>().at(0), 1, "size=-1;"});
  const Path brief = save("id:000001", "5");
  fuzz(brief);
  EXPECT_THAT(fuzz(brief), testing::AllOf(testing::Not(IsEmpty()),
                                          Each(Field(&Mutant::bytes, testing::EndsWith("\0\0"s)))));
}

TEST_F(MutatorTest, AsksMostAboutWhatLatelyFoundSomething) {
  const Path dull = save("id:000000", "dull##");
  mutator_.note_find(save("id:000002,src:000001,op:havoc,+cov", "child##"), save("id:000001", "parent##"),
                     now_);
  fuzz(dull);
  EXPECT_THAT(received<Question>(), Contains(Field(&Question::window, "dull")).Times(testing::Lt(15)));
  now_ += 1h;
  fuzz(dull);
  EXPECT_THAT(received<Question>(), Contains(Field(&Question::window, "dull")).Times(kMaxWaiting));
}

TEST_F(MutatorTest, OnlyTheModelsFindsAreCredited) {
  const Path seed = save("id:000000", "seed##");
  for (const char* const name :
       {"id:1,op:llm,+cov", "id:2,op:llm", "id:3,op:havoc,+cov", "id:4,orig:x,op:llm"}) {
    mutator_.note_find(name, seed, now_);
  }
  fuzz(seed);
  EXPECT_THAT(received<Tally>(), testing::ElementsAre(Tally{0, 2, 1}));
}

TEST_F(MutatorTest, OutlastsAServerThatReadsNothingAndOneThatIsReplaced) {
  const Path seed = save("id:000000", "seed##");
  for (int round = 0; round < 100; ++round) fuzz(seed);
  EXPECT_THAT(received<Question>(), SizeIs(testing::Lt(100 * kMaxWaiting)));
  peer_.close();
  listener_.close();
  EXPECT_THAT(fuzz(seed), IsEmpty());
  listener_ = Socket::listen_at(folder_ / "socket");
  fuzz(seed);
  EXPECT_THAT(received<Question>(), SizeIs(kMaxWaiting));
}

TEST_F(MutatorTest, AnAnswerToNoQuestionIsIgnored) {
  const Path seed = save("id:000000", "seed##");
  fuzz(seed);
  Question question = received<Question>().at(0);
  question.entry = 99;
  peer_.send(Answer{question, 1, "stray"});
  EXPECT_THAT(fuzz(seed), IsEmpty());
}

}  // namespace
}  // namespace lorimer::mutation

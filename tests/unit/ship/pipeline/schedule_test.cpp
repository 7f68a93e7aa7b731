#include "ship/pipeline/schedule.h"

#include <gmock/gmock.h>

namespace lorimer::pipeline {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Schedule : public testing::Test {
 protected:
  void schedule(const std::string& triplets) {
    write_file(layout.triplets(), R"({"format": 1, "triplets": [)" + triplets + "]}");
    write_schedule(layout);
  }

  void finish(const std::string& id, int cpu_seconds) {
    write_file(layout.harness(id).result(),
               fmt::format(R"({{"format": 1, "cpu_seconds": {}}})", cpu_seconds));
  }

  Scratch scratch;
  project::Layout layout{scratch.path()};
};

TEST_F(Schedule, KeepsTheOrderAndSkipsTheDeferred) {
  schedule(R"({"id": "b"}, {"id": "c", "deferred": "a wrapper"}, {"id": "a"})");
  EXPECT_THAT(scheduled_ids(layout), ElementsAre("b", "a"));
  EXPECT_FALSE(fs::exists(layout.harness("c").root));
}

TEST_F(Schedule, RewritesOnlyTheEditedTriplet) {
  schedule(R"({"id": "a"}, {"id": "b"})");
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::hours(1);
  for (const char* id : {"a", "b"}) fs::last_write_time(layout.harness(id).triplet(), long_ago);
  const auto before = fs::last_write_time(layout.harness("a").triplet());

  schedule(R"({"id": "b", "prf": ["more"]}, {"id": "a"})");
  EXPECT_TRUE(fs::last_write_time(layout.harness("a").triplet()) == before);
  EXPECT_THAT(read_file(layout.harness("b").triplet()), HasSubstr("more"));
}

TEST_F(Schedule, RefusesAnIdThatMakeOrAShellWouldRead) {
  for (const std::string id : {"", "..", "../up", "a b", "$(shell x)", "a'b", "-x", "a%", "a:b", "a\\nb"}) {
    EXPECT_THAT([&] { schedule(R"({"id": "fine"}, {"id": ")" + id + "\"}"); },
                ThrowsMessage<Error>(HasSubstr("triplets.json: the id")));
  }
  EXPECT_FALSE(fs::exists(layout.harnesses()));
}

TEST_F(Schedule, RefusesAnIdTwice) {
  EXPECT_THAT([&] { schedule(R"({"id": "a"}, {"id": "a"})"); }, ThrowsMessage<Error>(HasSubstr("twice")));
}

TEST_F(Schedule, AdmitsUntilEarlierTripletsHaveSpentTheBudget) {
  schedule(R"({"id": "a"}, {"id": "b"}, {"id": "c"}, {"id": "d"})");
  finish("a", 40);
  finish("b", 30);
  finish("d", 500);
  EXPECT_EQ(admit(layout, "a", 0), "1/4");
  EXPECT_EQ(admit(layout, "b", 60), "2/4");
  EXPECT_EQ(admit(layout, "c", 60), std::nullopt);
  EXPECT_EQ(admit(layout, "c", 90), "3/4");
}

}  // namespace
}  // namespace lorimer::pipeline

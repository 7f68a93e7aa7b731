#include "ship/ossfuzz/seed_list.h"

#include <gmock/gmock.h>

#include "base/process.h"
#include "prove/trial/inputs.h"
#include "ship/ossfuzz/directory.h"

namespace lorimer::ossfuzz {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAreArray;
using namespace std::string_literals;

class SeedListTest : public testing::Test {
 protected:
  Outcome zip(const Strings& lines) const {
    write_file(folder / kSeedList, text_of({{"a_fuzzer", lines}}));
    return run({.arguments = {"bash", resource("oss-fuzz-templates") / kSeedScript},
                .folder = folder.path(),
                .environment = {{"SRC", folder.path()}, {"WORK", folder.path()}, {"OUT", folder.path()}}});
  }

  Strings zipped() const {
    unpack_seeds({.seed_archive = folder / "a_fuzzer_seed_corpus.zip"}, folder / "unpacked");
    Strings seeds;
    for (const Path& file : files_below(folder / "unpacked")) seeds.push_back(read_file(file));
    return seeds;
  }

  Scratch folder;
};

TEST_F(SeedListTest, TheScriptMakesEachSeedExactlyAndNoSampleIsCopied) {
  const std::string name = "-t/a b:\t$(touch made)\\c%s\n\xe9 ";
  const std::string sample = trial::noise(3000, 1);
  write_file(folder / name, sample);
  write_file(folder / "cat.uu", "begin 644 cat\n#0V%T\n`\nend\n");
  const Speller speller({{seeds::Kind::kSample, name, sample}, {seeds::Kind::kSample, "cat.uu", "Cat"}});
  const std::string zeros(6, '\0');
  const Strings from_samples = {sample + zeros, sample.substr(0, 999) + zeros, "Cat" + zeros,
                                sample.substr(7, 500) + "new" + sample.substr(1200) + "\1\2\3\4\5\6"};
  Strings seeds = {"", " ", "#", "[b]", "\\c%s\\x41\t\n", "\0001"s + zeros + "7", trial::noise(2000, 2)};
  append(seeds, from_samples);
  Strings lines;
  for (const std::string& seed : seeds) lines.push_back(speller.spell(seed, zeros.size()).line);

  ASSERT_EQ(zip(lines).err, "");
  EXPECT_THAT(zipped(), UnorderedElementsAreArray(seeds));
  EXPECT_EQ(load_seed_list(folder.path()).at("a_fuzzer"), lines);
  EXPECT_FALSE(fs::exists(folder / "made"));
  for (const std::string& seed : from_samples) EXPECT_LT(speller.spell(seed, zeros.size()).own_size, 40);
}

TEST_F(SeedListTest, OnlySamplesInTheSourcesAreNamed) {
  const Speller speller({{seeds::Kind::kSample, "/outside", "a"},
                         {seeds::Kind::kSample, "x/../../outside", "b"},
                         {seeds::Kind::kLiteral, "test.c", "c"}});
  for (const std::string seed : {"a", "b", "c"}) EXPECT_EQ(speller.spell(seed, 0).line, "text:" + seed);
}

TEST_F(SeedListTest, ASampleThatIsGoneCostsOnlyItsSeed) {
  ASSERT_TRUE(zip({"text:a\tfile:gone", "text:b"}).ok());
  EXPECT_EQ(zipped(), Strings{"b"});
}

TEST_F(SeedListTest, AWrongLineIsNamed) {
  const Outcome outcome = zip({"text:a", "txet:b"});
  EXPECT_FALSE(outcome.ok());
  EXPECT_THAT(outcome.err, HasSubstr("seeds.txt:5: a piece must start with"));
}

}  // namespace
}  // namespace lorimer::ossfuzz

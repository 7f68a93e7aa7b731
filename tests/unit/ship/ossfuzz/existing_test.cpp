#include "ship/ossfuzz/existing.h"

#include <gmock/gmock.h>

namespace lorimer::ossfuzz {
namespace {

using testing::ElementsAre;

TEST(Existing, FindsDefinitionsWithWhatLiesBesideThem) {
  const Scratch root;
  const std::string head = "int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)";
  write_file(root / "fuzz/read.c", head + "\r\n{ return 0; }");
  write_file(root / "other/read.cc", "extern \"C\" " + head + " { return 0; }");
  write_file(root / "fuzz/driver.c", head + ";\nint main(void) { LLVMFuzzerTestOneInput(0, 0); }");
  for (const char* name :
       {"common.c", "read.dict", "write.dict", "read_seed_corpus/1", "write_seed_corpus/1"})
    write_file(root / "fuzz" / name, "");

  const std::vector<ExistingHarness> found = existing_harnesses(root.path());
  ASSERT_EQ(found.size(), 2);
  EXPECT_THAT(found[0].helpers, ElementsAre("fuzz/common.c"));
  EXPECT_THAT(found[0].seeds, ElementsAre("fuzz/read_seed_corpus"));
  EXPECT_EQ(found[0].dictionary, "fuzz/read.dict");
  EXPECT_EQ(found[1].name, "read_2");
}

}  // namespace
}  // namespace lorimer::ossfuzz

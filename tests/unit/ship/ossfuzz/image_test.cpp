#include "ship/ossfuzz/image.h"

#include <gmock/gmock.h>

#include "base/template.h"

namespace lorimer::ossfuzz {
namespace {

using testing::HasSubstr;

std::string dockerfile(const std::string& repository, const project::Recipe& recipe = {}) {
  return render("oss-fuzz-templates/Dockerfile",
                image_values({.project = "lib", .repository = repository, .revision = "v1"}, recipe));
}

TEST(Image, ClonesTheHeadFromAnAddressThatAnyoneCanReach) {
  for (const char* address : {"git@example.org:us/lib.git", "ssh://git@example.org:22/us/lib.git",
                              "https://me:secret@example.org/us/lib.git"})
    EXPECT_THAT(dockerfile(address),
                HasSubstr("--depth 1 --recurse-submodules https://example.org/us/lib.git lib\n"));
  for (const char* address :
       {"", "/srv/none/lib.git", "file:///srv/none/lib.git", "../lib", "work:us/lib.git"})
    EXPECT_THAT(dockerfile(address), HasSubstr(std::string(kUnknownRepository)));
}

TEST(Image, IsPinnedOnlyByARecipe) {
  EXPECT_THAT(dockerfile("https://example.org/lib", {.upstream = {.release = "v1"}}),
              HasSubstr("checkout v1"));
}

TEST(Image, ClonesWithMercurialWhereThatIsNeeded) {
  const std::string text = dockerfile("https://hg.example.org/lib");
  EXPECT_THAT(text, HasSubstr("zip mercurial\nRUN hg clone https://hg.example.org/lib lib\nCOPY"));
}

TEST(Image, HasUbuntusNamesForPackages) {
  EXPECT_THAT(
      dockerfile("", {.packages = split("libjpeg62-turbo-dev zlib1g-dev libpython3.11-dev libstdc++-12-dev "
                                        "libboost-regex1.74-dev")}),
      HasSubstr(" libjpeg-turbo8-dev zlib1g-dev libpython3-dev g++ libboost-regex-dev\n"));
}

}  // namespace
}  // namespace lorimer::ossfuzz

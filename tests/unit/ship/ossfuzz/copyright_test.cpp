#include "ship/ossfuzz/copyright.h"

#include <gmock/gmock.h>

#include "base/json.h"

namespace lorimer::ossfuzz {
namespace {

using testing::StartsWith;

TEST(Copyright, FollowsTheShebangAndIsAddedOnce) {
  const std::string script = with_header("build.sh", "#!/bin/sh\ntrue\n");
  EXPECT_THAT(script, StartsWith(fmt::format("#!/bin/sh\n# Copyright {} Google LLC\n#\n# Licensed",
                                             copyright_year())));
  EXPECT_EQ(with_header("build.sh", script), script);
}

TEST(Copyright, AnEarlierYearOrOssFuzzsHolderIsReplacedButNoOtherIs) {
  const std::string licensed = without_copyright(with_header("a.c", "int a;\n"));
  EXPECT_EQ(with_header("a.c", "// Copyright 2001 Google LLC\n//\n" + licensed, "Us"),
            fmt::format("// Copyright {} Us\n//\n{}", copyright_year(), licensed));
  const std::string theirs = "// Copyright 2001 Them\n//\n" + licensed;
  EXPECT_EQ(with_header("a.c", theirs), theirs);
}

TEST(Copyright, AHarnessesCallsKeepTheirLines) {
  const Scratch folder;
  write_file(folder / "a_fuzzer.c", "\ncall();\n");
  save(folder / "a_fuzzer.json", harness::Description{.id = "a", .isf = "call", .calls = {{"call", 2}}});
  add_headers(folder.path());
  const int line = harness::load_description(folder / "a_fuzzer.json").calls.at(0).line;
  EXPECT_EQ(lines_of(read_file(folder / "a_fuzzer.c")).at(line - 1), "call();");
}

}  // namespace
}  // namespace lorimer::ossfuzz

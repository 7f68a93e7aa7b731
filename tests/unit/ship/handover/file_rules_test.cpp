#include "ship/handover/file_rules.h"

#include <gmock/gmock.h>

#include "ship/ossfuzz/copyright.h"

namespace lorimer::handover {
namespace {

const std::string kApache = "# http://www.apache.org/licenses/LICENSE-2.0\n";
const std::string kLicence = fmt::format("# Copyright {} Google LLC\n", ossfuzz::copyright_year()) + kApache;
const std::string kSettings = "main_repo: https://example.org/lib.git\nlanguage: c\n";
const std::string kFrom = "FROM gcr.io/oss-fuzz-base/base-builder:latest\n";

/// What is wrong with a right directory once one file is replaced.
std::string breaches_with(const std::string& file, const std::string& content,
                          const std::string& name = "lib") {
  const Scratch folder;
  write_file(folder / "project.yaml", kSettings);
  write_file(folder / "Dockerfile", kLicence + kFrom);
  write_file(folder / "build.sh", kLicence + "# not -lFuzzingEngine\n");
  content.empty() ? void(fs::remove(folder / file)) : write_file(folder / file, content);
  return join(file_breaches(name, folder.path()), "\n");
}

TEST(FileRules, PassARightDirectory) {
  EXPECT_EQ(breaches_with("third_party/other.c", "int x;"), "");
  EXPECT_EQ(
      breaches_with("project.yaml", kSettings + "sanitizers:\n- address\n- memory: {experimental: true}\n"),
      "");
}

TEST(FileRules, EachCanFail) {
  const std::vector<std::array<std::string, 3>> cases = {
      {"build.sh", "", "build.sh: it is missing"},
      {"project.yaml", "language: c\n", "main_repo is missing"},
      {"project.yaml", kSettings + "owner: x\n", "unknown key owner"},
      {"project.yaml", kSettings + "sanitizers: [leak]\n", "sanitizers cannot be leak"},
      {"project.yaml", kSettings + "fuzzing_engines: [afl]\n", "libfuzzer is compulsory"},
      {"project.yaml", kSettings + "primary_contact: nobody\n", "no e-mail address"},
      {"project.yaml", kSettings + "base_os_version: ubuntu-24-04\n", "base-builder:ubuntu-24-04"},
      {"Dockerfile", kLicence + kFrom + "RUN apt-get install x\n", "without apt-get update"},
      {"build.sh", kLicence + "$CXX -lFuzzingEngine\n", "$LIB_FUZZING_ENGINE"},
      {"build.sh", kApache, "build.sh: its header must start with \"Copyright 2"},
      {"build.sh", "# Copyright 2016 Google LLC\n" + kApache, "its header must start"},
      {"build.sh", replace_all(kLicence, "Google", "Other"), "its header must start"},
      {"seeds.zip", "PK", "zipped by the build"},
      {"fuzzer.c", "int x;", "fuzzer.c: it lacks the Apache licence"}};
  for (const auto& [file, content, cause] : cases)
    EXPECT_THAT(breaches_with(file, content), testing::HasSubstr(cause));
  EXPECT_THAT(breaches_with("notes.txt", "x", "g00gle-lib"), testing::HasSubstr("refuses this name"));
}

TEST(FileRules, RefuseMoreFilesThanAnyProjectHas) {
  const Scratch folder;
  write_file(folder / "project.yaml", kSettings);
  write_file(folder / "Dockerfile", kLicence + kFrom);
  write_file(folder / "build.sh", kLicence);
  for (size_t i = 3; i < kMostFiles; ++i) write_file(folder / "seeds" / std::to_string(i), "");
  EXPECT_EQ(file_breaches("lib", folder.path()), Strings());
  write_file(folder / "one more", "");
  EXPECT_THAT(join(file_breaches("lib", folder.path()), ""), testing::HasSubstr("it has 55 files"));
}

}  // namespace
}  // namespace lorimer::handover

#include "prove/triage/findings.h"

#include <gmock/gmock.h>

namespace lorimer::triage {
namespace {

TEST(FindingsPage, KeepsTracesAndProgramsAsText) {
  const Scratch folder;
  write_file(folder / "program.c", "#include <script>");
  write_file(
      folder / "findings.json",
      R"({"format": 1, "findings": [{"function": "<script>", "trace": "<script>", "evidence": ["<script>"],
                 "reproducer": "program.c"}]})");
  const std::string page = findings_html(folder / "findings.json");
  EXPECT_THAT(page, testing::HasSubstr("#include &lt;script&gt;"));
  EXPECT_THAT(page, testing::Not(testing::HasSubstr("<script>")));
}

}  // namespace
}  // namespace lorimer::triage

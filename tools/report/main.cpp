#include "base/tool.h"
#include "ship/report/fallback.h"
#include "ship/report/page.h"
#include "ship/report/strict.h"
#include "ship/report/wording.h"

using namespace lorimer;

namespace {

void print_summary(const project::Layout& layout, bool strict, bool with_next) {
  const report::Summary summary = report::load_summary(layout);
  fmt::print("{}", report::terminal_text(summary, layout));
  if (const std::string tool = report::fallback_text(summary, layout); !tool.empty())
    fmt::print("{}\n", report::labelled("Tool", tool));
  if (with_next) fmt::print("{}\n", report::labelled("Next", report::next_command(summary, layout)));
  std::fflush(stdout);
  if (summary.harnesses.empty()) throw Error("no harness: {}", report::why_no_harness(summary));
  if (strict) report::check_strictly(summary, layout);
}

}  // namespace

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "report",
      .summary = "Writes summary.json and report/index.html for a project's work folder, after emit.",
      .operands = {"FOLDER"},
      .options = {
          {"print", "only print the stored summary, and fail if it has no harness", Option::kSwitch},
          {"next", "end that summary with the command to type next", Option::kSwitch},
          {"strict", "1 to fail then also on a shallow outcome or an open bug", Option::kValue, "0"}}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    const project::Layout layout(arguments.path("FOLDER"));
    arguments.has("print")
        ? print_summary(layout, report::is_strict(arguments.text("strict")), arguments.has("next"))
        : report::write_reports(layout);
  });
}

#include "base/tool.h"
#include "ship/report/table.h"

using namespace lorimer;

int main(int argc, char** argv) {
  const Tool tool = {
      .name = "tabulate",
      .summary =
          "Makes the table of `make dataset` from the projects' logs and summaries. Prints it,\n"
          "and writes table.json and table.md into WORKDIR/dataset/.",
      .operands = {"WORKDIR", "PROJECT..."}};
  return tool.run(argc, argv, [](const Arguments& arguments) {
    std::vector<report::Row> rows;
    for (const std::string& project : arguments.all("PROJECT")) {
      rows.push_back(report::dataset_row(arguments.path("WORKDIR"), project));
    }
    report::write_table(arguments.path("WORKDIR"), rows);
    fmt::print("{}", report::markdown_table(rows));
  });
}

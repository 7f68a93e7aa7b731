// The table of `make dataset`: one row for each project.
#pragma once

#include "ship/report/summary.h"

namespace lorimer::report {

struct Row {
  std::string project;
  /// Why there is no harness. Empty if there is.
  std::string failure;
  /// The rest is blank where the pipeline did not reach its end.
  std::string version;
  int functions = 0;
  int triplets = 0;
  int tried = 0;
  int proven = 0;
  int kept = 0;
  Reach coverage;
  double seconds = 0;
  double cpu_seconds = 0;
  long peak_kilobytes = 0;
  /// The ISFs of the kept harnesses.
  Strings ways_in;
  LORIMER_FIELDS(project, failure, version, functions, triplets, tried, proven, kept, coverage, seconds,
                 cpu_seconds, peak_kilobytes, ways_in)
};

/// From what the project's latest run printed, and the summary if that run got as far.
Row dataset_row(const Path& workdir, const std::string& project);

std::string markdown_table(const std::vector<Row>& rows);

/// Writes table.json and table.md into <workdir>/dataset/.
void write_table(const Path& workdir, const std::vector<Row>& rows);

}  // namespace lorimer::report

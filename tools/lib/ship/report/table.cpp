#include "ship/report/table.h"

#include "base/json.h"
#include "ship/report/figures.h"
#include "ship/report/wording.h"
#include "target/project/recipe.h"

namespace lorimer::report {
namespace {

Path dataset_folder(const Path& workdir) {
  return workdir / "dataset";
}

/// A step begins with the project's name, and a tool's error with the tool's. What follows that line, such as
/// the end of a build's log, stays in the log.
std::string error_of_last_step(const Strings& log, const std::string& project) {
  const auto is_step = [&project](const std::string& line) { return line.starts_with(project + ": "); };
  const std::vector<Path> tools = files_below(tool_path(""));
  const auto is_error = [&tools](const std::string& line) {
    return std::ranges::any_of(
        tools, [&line](const Path& tool) { return line.starts_with(tool.filename().string() + ": "); });
  };
  const auto found =
      std::find_if(std::find_if(log.rbegin(), log.rend(), is_step).base(), log.end(), is_error);
  if (found != log.end()) return *found;
  return log.empty() ? "it did not run" : "it stopped after: " + log.back();
}

Row row_of(const Summary& summary) {
  Row row = {.project = summary.project,
             .failure = summary.harnesses.empty() ? why_no_harness(summary) : "",
             .version = summary.version,
             .functions = summary.functions,
             .triplets = summary.triplets,
             .tried = static_cast<int>(summary.tried()),
             .proven = static_cast<int>(summary.proven()),
             .kept = static_cast<int>(summary.harnesses.size()),
             .coverage = summary.coverage,
             .seconds = summary.time.seconds,
             .cpu_seconds = summary.time.cpu_seconds,
             .peak_kilobytes = summary.time.peak_kilobytes};
  for (const EmittedHarness& harness : summary.harnesses) add_once(row.ways_in, harness.isf);
  return row;
}

std::string share_cell(const Share& share) {
  return fmt::format("{} ({})", count_text(share.reached), percent(share.reached, share.total));
}

}  // namespace

Row dataset_row(const Path& workdir, const std::string& project) {
  project::check_project_name(project);
  const Path file = dataset_folder(workdir) / "logs" / (project + ".log");
  const Strings log = fs::exists(file) ? split(read_file(file), "\n") : Strings();
  const bool summarised =
      std::ranges::any_of(log, [](const auto& line) { return line.starts_with("Report  "); });
  if (!summarised) return {.project = project, .failure = error_of_last_step(log, project)};
  return row_of(load_summary(project::Layout(workdir / project)));
}

std::string markdown_table(const std::vector<Row>& rows) {
  Table table = {.header = {"Project", "Version", "Functions", "Triplets", "Tried", "Proven", "Kept",
                            "Branches reached", "Functions reached", "Time", "CPU", "Peak memory",
                            "Failure"}};
  for (const Row& row : rows) {
    Strings cells = {row.project};
    if (!row.version.empty()) {
      append(cells, {row.version, count_text(row.functions), count_text(row.triplets), count_text(row.tried),
                     count_text(row.proven), count_text(row.kept), share_cell(row.coverage.branches),
                     share_cell(row.coverage.functions), duration(row.seconds), duration(row.cpu_seconds),
                     megabytes(row.peak_kilobytes)});
    }
    cells.resize(table.header.size() - 1);
    cells.push_back(row.failure);
    table.rows.push_back(cells);
  }
  const long served = std::ranges::count(rows, "", &Row::failure);
  return fmt::format("{}\nProjects with a proven harness: {} of {}.\n", markdown(table), served, rows.size());
}

void write_table(const Path& workdir, const std::vector<Row>& rows) {
  write_document(dataset_folder(workdir) / "table.json", {{"projects", rows}});
  write_file(dataset_folder(workdir) / "table.md", markdown_table(rows));
}

}  // namespace lorimer::report

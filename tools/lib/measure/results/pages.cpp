#include "measure/results/pages.h"

#include "base/json.h"
#include "base/template.h"
#include "measure/results/chart.h"
#include "measure/results/tables.h"
#include "prove/triage/findings.h"

namespace lorimer::results {
namespace {

/// Relative to the report. A file's own name could need quoting in an address.
std::string source_page(const std::string& project, const std::string& file) {
  return fmt::format("source/{}/{}.html", project, fingerprint(file));
}

Json table_values(const Table& table) {
  std::vector<bool> numeric;
  for (size_t column = 0; column < table.header.size(); ++column) numeric.push_back(table.is_numeric(column));
  const auto cells = [&](const Strings& row, const std::string& link) {
    Json values = Json::array();
    for (size_t column = 0; column < row.size(); ++column) {
      values.push_back({{"text", row[column]},
                        {"number", static_cast<bool>(numeric[column])},
                        {"long", has_text(row[column], "\n")},
                        {"link", column == 0 ? link : ""}});
    }
    return values;
  };
  Json rows = Json::array();
  for (size_t row = 0; row < table.rows.size(); ++row) {
    rows.push_back({{"cells", cells(table.rows[row], table.links.empty() ? "" : table.links[row])}});
  }
  return {{"title", table.title},
          {"note", table.note},
          {"header", cells(table.header, "")},
          {"rows", rows},
          {"empty", rows.empty()}};
}

Json tables_with_rows(const std::vector<Table>& tables) {
  Json values = Json::array();
  for (const Table& table : tables) {
    if (!table.rows.empty()) values.push_back(table_values(table));
  }
  return values;
}

Json project_values(const ProjectResults& project, const campaign::Experiment& experiment) {
  Table unreached = {.header = {"Function", "Branches", "Lines", "Place"}};
  for (const coverage::Extent& extent : project.unreached) {
    unreached.rows.push_back({extent.function, count_text(extent.branches), count_text(extent.lines),
                              coverage::line_key(extent.file, extent.line)});
    unreached.links.push_back(fmt::format("{}#L{}", source_page(project.name, extent.file), extent.line));
  }
  Json files = Json::array();
  for (const std::string& file : project.files)
    files.push_back({{"file", file}, {"link", source_page(project.name, file)}});
  return {{"name", project.name},
          {"version", project.version},
          {"chart", chart_of(project, experiment)},
          {"unreached", table_values(unreached)},
          {"files", files}};
}

Json line_values(const std::string& file, const std::set<int>& code, const Reach& reach) {
  Json lines = Json::array();
  const Path source = reach.tree / file;
  for (const std::string& text : lines_of(fs::exists(source) ? read_file(source) : "")) {
    const int number = static_cast<int>(lines.size()) + 1;
    std::string marks(reach.by_cell.size(), ' ');
    std::string state;
    if (code.contains(number)) {
      for (size_t cell = 0; cell < marks.size(); ++cell) {
        const bool reached = reach.by_cell[cell].lines.reached.contains(coverage::line_key(file, number));
        marks[cell] = reached ? static_cast<char>('A' + cell) : '.';
      }
      state = !has_text(marks, ".")                               ? "all"
              : marks.find_first_not_of('.') == std::string::npos ? "none"
                                                                  : "some";
    }
    lines.push_back({{"number", number}, {"marks", marks}, {"state", state}, {"text", text}});
  }
  return lines;
}

}  // namespace

void write_page(const campaign::Layout& layout, const Results& results) {
  Json projects = Json::array();
  for (const ProjectResults& project : results.projects)
    projects.push_back(project_values(project, results.batch.experiment));
  Json findings = Json::array();
  for (const ProjectResults& project : results.projects) {
    const Path file = layout.findings(project.name);
    if (fs::exists(file)) findings.push_back({{"name", project.name}, {"list", triage::findings_html(file)}});
  }
  Json details = tables_with_rows({contrasts_table(results), details_table(results), finds_table(results),
                                   model_table(results), yield_table(results), problems_table(results)});
  details.push_back(table_values(crashes_table(results)));
  write_file(layout.page(),
             render("report-templates/batch.html",
                    {{"batch", results.batch.name},
                     {"description", description(results)},
                     {"caveats", caveats(results)},
                     {"headlines", tables_with_rows({overall_table(results), branches_table(results)})},
                     {"projects", projects},
                     {"details", details},
                     {"findings", findings},
                     {"setup", table_values(setup_table(results))}}));
}

void write_source_pages(const campaign::Layout& layout, const ProjectResults& project, const Reach& reach) {
  Json arms = Json::array();
  for (const Cell& cell : project.cells)
    arms.push_back({{"mark", std::string(1, static_cast<char>('A' + arms.size()))}, {"label", cell.label}});
  std::map<std::string, std::set<int>> code;
  for (const auto& [key, function] : reach.inventory)
    code[function.file].insert(function.lines.begin(), function.lines.end());
  for (const auto& [file, lines] : code) {
    write_file(layout.report() / source_page(project.name, file),
               render("report-templates/batch-source.html", {{"project", project.name},
                                                             {"file", file},
                                                             {"arms", arms},
                                                             {"lines", line_values(file, lines, reach)}}));
  }
}

}  // namespace lorimer::results

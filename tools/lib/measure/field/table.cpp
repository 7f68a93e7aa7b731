#include "measure/field/table.h"

#include "ship/report/figures.h"

namespace lorimer::field {
namespace {

std::string answer(std::optional<bool> value) {
  if (!value) return kNoFigure;
  return *value ? "yes" : "no";
}

std::string ratio_text(std::optional<double> ratio) {
  return ratio ? fmt::format("{:.2f}", *ratio) : kNoFigure;
}

std::string branches_text(const Side& side) {
  return side.targets.empty() ? kNoFigure : count_text(side.branches);
}

std::string crashes_text(const Row& row) {
  Strings parts;
  for (const auto& [verdict, count] : row.crashes) parts.push_back(fmt::format("{} {}", count, verdict));
  if (!parts.empty()) return join(parts, ", ");
  if (row.generated.targets.empty() || row.generated.seconds == 0) return kNoFigure;
  return row.generated.crashing_inputs == 0 ? "none" : "no verdict";
}

Strings cells(const Row& row) {
  const Generation& generation = row.generation;
  const bool ran = generation.seconds > 0;
  return {row.name,
          branches_text(row.generated),
          branches_text(row.reference),
          ratio_text(row.ratio),
          answer(row.entered),
          generation.outcome.empty() ? kNoFigure : generation.outcome,
          answer(row.agrees),
          crashes_text(row),
          ran ? report::duration(generation.seconds) : kNoFigure,
          ran ? report::megabytes(generation.peak_kilobytes) : kNoFigure};
}

/// Nothing if no row has an answer.
std::string tally(const Field& field, std::string_view label, std::optional<bool> Row::*question) {
  const auto count = [&](bool value) {
    return std::ranges::count(field.projects, std::optional(value), question);
  };
  const long asked = count(true) + count(false);
  return asked == 0 ? "" : fmt::format(" {}: {} of {}.", label, count(true), asked);
}

std::string failures(const Row& row) {
  const bool astray = row.reference_entered == false && !row.reference.targets.empty();
  std::string text;
  for (const auto& [part, failure] : std::vector<std::pair<std::string, std::string>>{
           {"", row.failure},
           {", generation", row.generation.failure},
           {", generated side", row.generated.failure},
           {", reference", row.reference.failure},
           {", reference", astray ? "it does not enter " + row.deep : ""}}) {
    if (!failure.empty())
      text += fmt::format("- {}: {}\n", markdown_text(row.name + part), markdown_text(failure));
  }
  return text;
}

}  // namespace

std::string markdown_table(const Field& field) {
  const std::string when =
      field.seconds > 0 ? fmt::format("after {} CPU-seconds on each side", field.seconds) : "in the trials";
  Table table = {
      .title = fmt::format("Branches {}{}", when, field.without_clients ? ", generated without clients" : ""),
      .header = {"Library", "Lorimer", "Reference", "Ratio", "Enters deep", "Outcome", "Agrees", "Crashes",
                 "Generation", "Peak memory"}};
  std::string problems;
  for (const Row& row : field.projects) {
    table.rows.push_back(cells(row));
    problems += failures(row);
  }
  std::string mean = ratio_text(field.geometric_mean);
  if (field.geometric_mean != field.geometric_mean_with_harness)
    mean += fmt::format(" ({} over those with a harness)", ratio_text(field.geometric_mean_with_harness));
  return fmt::format("{}\nGeometric mean: {}.{}{}\n{}", markdown(table), mean,
                     tally(field, "Deep entered", &Row::entered),
                     tally(field, "Outcome agrees", &Row::agrees), problems.empty() ? "" : "\n" + problems);
}

}  // namespace lorimer::field

// The geometry of a project's coverage curves. report-templates/batch-chart.html draws it as SVG.
#pragma once

#include "measure/results/results.h"

namespace lorimer::results {

struct Tick {
  double at = 0;
  std::string label;
  LORIMER_FIELDS(at, label)
};

struct Series {
  std::string label;
  /// Which colour and dash it has: the same for an arm in every chart.
  int style = 0;
  /// Lists of SVG points: the median, and the outline of its confidence band.
  std::string line;
  std::string band;
  LORIMER_FIELDS(label, style, line, band)
};

/// In a plot area of 400 by 200, whose origin is at the top left.
struct Chart {
  std::vector<Tick> times;
  std::vector<Tick> counts;
  std::vector<Series> series;
  LORIMER_FIELDS(times, counts, series)
};

/// Nothing if the project has no complete trial.
std::optional<Chart> chart_of(const ProjectResults& project, const campaign::Experiment& experiment);

}  // namespace lorimer::results

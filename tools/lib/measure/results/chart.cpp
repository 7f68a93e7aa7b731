#include "measure/results/chart.h"

#include <cmath>

#include "base/table.h"

namespace lorimer::results {
namespace {

constexpr double kWidth = 400;
constexpr double kHeight = 200;
constexpr double kMostIntervals = 6;
constexpr int kStyles = 6;

struct Axis {
  double low = 0;
  double high = 1;
  double step = 1;

  double fraction(double value) const { return (value - low) / (high - low); }
};

/// Steps of 1, 2 or 5 times a power of ten. It need not start at zero: a line's height is not a bar's.
Axis count_axis(double least, double most) {
  double step = 1;
  for (int index = 0; (most - least) / step > kMostIntervals - 1; ++index) step *= index % 3 == 1 ? 2.5 : 2;
  const double low = step * std::floor(least / step);
  return {.low = low, .high = std::max(low + step, step * std::ceil(most / step)), .step = step};
}

Axis time_axis(double seconds) {
  for (const double step :
       {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14400, 28800, 43200}) {
    if (seconds / step <= kMostIntervals) return {.high = seconds, .step = step};
  }
  constexpr double kDay = 86400;
  return {.high = seconds, .step = kDay * std::ceil(seconds / kDay / kMostIntervals)};
}

template <class Place, class Label>
std::vector<Tick> ticks_of(const Axis& axis, Place place, Label label) {
  std::vector<Tick> ticks;
  for (int index = 0; axis.low + index * axis.step <= axis.high; ++index) {
    const double value = axis.low + index * axis.step;
    ticks.push_back({.at = std::round(10 * place(value)) / 10, .label = label(value)});
  }
  return ticks;
}

}  // namespace

std::optional<Chart> chart_of(const ProjectResults& project, const campaign::Experiment& experiment) {
  double least = INFINITY;
  double most = 0;
  for (const Cell& cell : project.cells) {
    if (cell.curve.empty()) continue;
    least = std::min(least, cell.curve.front().branches.low);
    most = std::max(most, cell.curve.back().branches.high);
  }
  if (least > most) return std::nullopt;
  const Axis times = time_axis(experiment.seconds());
  const Axis counts = count_axis(least, most);
  const auto x = [&](double seconds) { return kWidth * times.fraction(seconds); };
  const auto y = [&](double count) { return kHeight * (1 - counts.fraction(count)); };
  const auto time_label = [](double seconds) {
    return seconds == 0 ? "0" : campaign::duration_text(seconds);
  };

  Chart chart = {.times = ticks_of(times, x, time_label), .counts = ticks_of(counts, y, count_text)};
  Strings labels;
  for (const Arm& arm : arms_of(experiment)) labels.push_back(arm.label);
  for (const Cell& cell : project.cells) {
    if (cell.curve.empty()) continue;
    Series series = {
        .label = cell.label,
        .style =
            static_cast<int>(std::find(labels.begin(), labels.end(), cell.label) - labels.begin()) % kStyles};
    for (const Band& band : cell.curve) {
      const auto point = [&](double count) {
        return fmt::format("{:.1f},{:.1f} ", x(band.seconds), y(count));
      };
      series.line += point(band.branches.value);
      series.band = fmt::format("{}{}{}", point(band.branches.low), series.band, point(band.branches.high));
    }
    chart.series.push_back(series);
  }
  return chart;
}

}  // namespace lorimer::results

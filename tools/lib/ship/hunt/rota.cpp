#include "ship/hunt/rota.h"

#include <algorithm>

namespace lorimer::hunt {
namespace {

constexpr double kTurnsOfEach = 6;
/// Long enough for libFuzzer to notice a hang.
constexpr double kShortestLaterTurn = 5;
constexpr double kLongestUsualTurn = 120;
/// How much more time the best runner gets than one that gains nothing.
constexpr double kMostFavour = 6;

}  // namespace

Rota::Rota(size_t runners, double seconds) : seconds_(seconds), runners_(runners) {
  for (Runner& runner : runners_)
    runner.turn_seconds = std::min(seconds / static_cast<double>(runners) / kTurnsOfEach, kLongestUsualTurn);
}

double Rota::weight_of(const Runner& runner) const {
  const double best = std::ranges::max(runners_, {}, &Runner::gain).gain;
  return best == 0 ? 1 : 1 + (kMostFavour - 1) * runner.gain / best;
}

Rota::Turn Rota::next() {
  const auto runner = std::ranges::min_element(runners_, {}, &Runner::debt);
  const double fair_share = seconds_ / static_cast<double>(runners_.size());
  const double least = std::min(runner->turns++ == 0 ? fair_share / 2 : fair_share, kShortestLaterTurn);
  const double seconds = std::max(runner->turn_seconds, least);
  runner->debt += seconds / weight_of(*runner);
  return {static_cast<size_t>(runner - runners_.begin()), seconds};
}

void Rota::report(const Turn& turn, size_t new_inputs, bool warm) {
  Runner& runner = runners_.at(turn.runner);
  runner.gain = (runner.gain + static_cast<double>(new_inputs) / turn.seconds) / 2;
  if (!warm) runner.turn_seconds = 2 * turn.seconds;
}

}  // namespace lorimer::hunt

// Chooses among hypotheses that all hold, by what runs under each.
#pragma once

#include "learn/probe/bench.h"

namespace lorimer::probe {

/// Of the hypotheses that hold, takes those under which more code runs.
Reading deepened(Bench& bench, const Protocol& protocol, const std::string& function, Reading reading);

/// To a call that others have prepared, a length of 0 may mean "as much as they announced". Where it tests
/// its length, and reads past the empty document alone, it is not given that one.
void rule_out_empty_document(Bench& bench, const Protocol& protocol, const Reading& reading);

/// Chooses the test that goes with the deeper runs, and says whether that changed it.
bool fit_success(Bench& bench, const Reading& reading, const std::string& function);

/// If calling the function again and again reaches more, chooses the test that ends the loop.
/// `looped` is the protocol with that loop.
std::optional<Reading> fit_loop(Bench& bench, const Protocol& looped, const std::string& function,
                                const Reading& once, int least_gain);

/// A way in that ignores its document may have been given an object of the wrong mode, such as a writer.
/// Tries the values that the library tells apart in its makers, and makes one the default if the document is
/// then read.
std::optional<Reading> with_reading_mode(Bench& bench, const Protocol& protocol, const Reading& blind);

}  // namespace lorimer::probe

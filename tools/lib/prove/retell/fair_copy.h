// A transcript as a whole program, with no more than its calls need.
#pragma once

#include "prove/retell/transcript.h"

namespace lorimer::retell {

struct Manner {
  bool in_cxx = false;
  /// The run came to its end, and what is lost then must be the project's alone.
  bool frees_blocks = false;
};

/// The lines in any of the stretches `left_out` go.
std::string fair_copy(const Outline& outline, Transcript transcript, const std::set<int>& left_out,
                      Manner manner);

}  // namespace lorimer::retell

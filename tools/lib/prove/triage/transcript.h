// The calls of a failing run, one after another, as a maintainer would write them in a test.
#pragma once

#include "learn/facts/facts.h"
#include "prove/trial/fault.h"

namespace lorimer::triage {

struct Transcript {
  struct Line {
    std::string text;
    /// A call that nothing later depends on.
    bool optional = false;
    /// The variable, if the line only prepares a block for a call.
    std::string block;
  };

  /// Statements, which read the document from an array named `bytes`.
  std::vector<Line> lines;
  std::string document;

  /// Also without the blocks that only this line used.
  Transcript without(size_t index) const;
  /// So that what is lost at the end is the project's alone.
  void free_blocks();
};

/// Nothing if an argument cannot be accounted for, such as a callback or a field. The memory's content is
/// a guess, so the result must be run before it is trusted.
std::optional<Transcript> transcript_of(const trial::Target& target, const facts::Facts& facts,
                                        const trial::Fault& fault);

}  // namespace lorimer::triage

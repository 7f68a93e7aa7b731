// contracts.json: every function's contract, and what the probes showed of each way in.
#pragma once

#include "learn/protocol/protocol.h"
#include "target/project/layout.h"

namespace lorimer::probe {

/// A function that might take a document.
struct Way {
  std::string function;
  /// The parameter that carries it.
  std::string parameter;
  /// Why no program feeds it; empty if one does.
  std::string obstacle;
  Strings tried;
  protocol::Protocol protocol;
  /// Those that the program depends on, as they were settled.
  contracts::Contracts contracts;
  /// The edges that it reached, and how many of them depend on the document.
  std::vector<uint32_t> edges;
  int sensitivity = 0;
  /// Functions that leak by the library's own fault.
  Strings leaking;
  /// The other ways in whose outputs took it much further.
  Strings encoders;
  LORIMER_FIELDS(function, parameter, obstacle, tried, protocol, contracts, edges, sensitivity, leaking,
                 encoders)
};

struct Knowledge {
  contracts::Contracts contracts;
  std::vector<Way> ways;
  LORIMER_FIELDS(contracts, ways)

  /// Null if it was not probed.
  const Way* way(const std::string& function) const;
};

/// Runs `record` and `probe` where they have not run on the present facts: in a work directory of format 1,
/// or for a script that calls the tools that it had. Returns its argument.
const project::Layout& caught_up(const project::Layout& layout);

Knowledge load_knowledge(const project::Layout& layout);
void save_knowledge(const Path& file, const Knowledge& knowledge);

}  // namespace lorimer::probe

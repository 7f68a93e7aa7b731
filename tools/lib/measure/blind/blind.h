// `make blind`: how much of its reach generation keeps when the library's names say nothing.
#pragma once

#include "measure/field/generation.h"
#include "measure/field/side.h"

namespace lorimer::blind {

struct Run {
  field::Generation generation;
  field::Side fuzzing;
  LORIMER_FIELDS(generation, fuzzing)
};

/// blind.json.
struct Blindness {
  std::string project;
  double seconds = 0;
  /// From each name to its noise.
  std::map<std::string, std::string> renamed;
  /// The parameters among them that are renamed only inside the public functions.
  Strings renamed_locally;
  Strings kept_functions;
  Strings kept_parameters;
  Run plain;
  Run blind;
  /// The blind side's branches over the plain side's. Null if that has none.
  std::optional<double> share;
  LORIMER_FIELDS(project, seconds, renamed, renamed_locally, kept_functions, kept_parameters, plain, blind,
                 share)
};

/// Writes blind.json into <workdir>/blind/<project>/, which also holds the renamed sources and their work
/// folder.
Blindness measure_blindness(field::Job plain, const field::Allowance& allowance);

std::string terminal_text(const Blindness& blindness);

}  // namespace lorimer::blind

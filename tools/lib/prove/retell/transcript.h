// The statements of one run in a straight line, with its choices resolved.
#pragma once

#include "prove/retell/narrator.h"

namespace lorimer::retell {

struct Transcript {
  struct Line {
    std::string text;
    /// The variable that it declares, or else the first that it names.
    std::string subject;
    bool declares = false;
    /// It calls something, so it stays though nothing uses its subject.
    bool acts = false;
    /// It only tends the harness's own globals, of which a callback may need some.
    bool is_upkeep = false;
    /// Its subject is a block of memory that it allocates.
    bool is_block = false;
    /// The stretches that it lies in, each of which the run might have left out; the outermost first.
    std::vector<int> stretches;
  };

  std::vector<Line> lines;
  /// The arrays that the lines read, each by its name.
  std::map<std::string, std::string> arrays;
};

struct Input {
  std::string whole;
  /// Without the trailer.
  std::string document;
};

Transcript transcript_of(const Outline& outline, const std::vector<Event>& events, const Input& input,
                         bool in_cxx);

/// As a string literal of C, on several lines if it is long.
std::string literal_of(std::string_view bytes);

/// A `main` that has the input in an exactly sized block, and gives it to the entry point.
std::string main_for(std::string_view input, const std::string& entry_point, int runs = 1);

}  // namespace lorimer::retell

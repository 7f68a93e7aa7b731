// The parts of `llvm-cov export` that coverage is counted from.
#pragma once

#include <array>
#include <cstdint>

#include "base/text.h"

namespace lorimer::coverage {

/// From here to the next segment, a file's text has one count.
struct Segment {
  int line = 0;
  bool executed = false;
  bool has_count = false;
  bool starts_region = false;
  bool gap = false;
};

struct FileRecord {
  std::string name;
  std::vector<Segment> segments;
};

/// A condition. Inside a macro its place is in the macro's definition.
struct Branch {
  /// Line and column of its start, then of its end.
  std::array<int, 4> place = {};
  /// An index into the function's `files`.
  size_t file = 0;
  bool was_true = false;
  bool was_false = false;
};

/// One compiled copy of a function. A static one's name starts with its translation unit's.
struct FunctionRecord {
  std::string name;
  /// The first one holds its body.
  Strings files;
  int first_line = 0;
  int last_line = 0;
  bool executed = false;
  std::vector<Branch> branches;
};

struct Export {
  std::vector<FileRecord> files;
  std::vector<FunctionRecord> functions;
};

Export parse_export(std::string_view text);

}  // namespace lorimer::coverage

// A table of text, and its spellings. In each of them a cell stays text, whatever it holds.
#pragma once

#include "base/text.h"

namespace lorimer {

struct Table {
  std::string title;
  /// How to read it.
  std::string note;
  Strings header;
  std::vector<Strings> rows;
  /// Where each row's first cell leads, on a page. Empty, or one for each row.
  Strings links;

  /// Whether every cell of the column starts like a number, or is blank.
  bool is_numeric(size_t column) const;
};

/// Aligned columns for a terminal, under the title.
std::string plain_text(const Table& table);
std::string markdown(const Table& table);
std::string markdown_text(std::string_view text);
/// RFC 4180, without the title.
std::string csv(const Table& table);

/// "12,345", or "12,345.5" for a median between two counts.
std::string count_text(double count);

/// "1 harness", "3 harnesses".
std::string counted(long number, std::string_view noun);

/// What stands where there is no figure.
inline const std::string kNoFigure = "-";

}  // namespace lorimer

// A summary in words, for the terminal, the page and the dataset's table.
#pragma once

#include "ship/report/summary.h"

namespace lorimer::report {

/// "3 emitted, 2 omitted, 1 rejected": only the fates that occur.
std::string fates_text(const Summary& summary);

/// "1 bug, 2 unclear", or "none".
std::string findings_text(const Summary& summary);

/// Relative where that is shorter.
std::string shown(const Path& path);

/// Without control characters, so that a project's text cannot steer the terminal.
std::string printable(std::string text);

/// One line of the terminal's summary.
std::string labelled(std::string_view label, std::string text);

/// For a summary without harnesses.
std::string why_no_harness(const Summary& summary);

/// Whether the outcome is shallow, or there is no harness.
bool is_missed(const Summary& summary);

/// "deep: 2 of 3 main entries are driven, but not x". Empty for a summary without an outcome.
std::string outcome_text(const Summary& summary);

/// The entry whose obstacle comes first. Null if the outcome is deep, or no entry is known.
const Entry* first_missed(const Summary& summary);

/// A hint, with where it goes.
std::string hint_text(const std::string& hint);

/// Whether there is more to do than to read the report.
bool has_next_step(const Summary& summary);

/// What to type now, as a line for a shell.
std::string next_command(const Summary& summary, const project::Layout& layout);

/// Who wrote the harnesses and how far a model got. Nothing when the rules worked alone.
Strings authorship_lines(const Summary& summary);

std::string terminal_text(const Summary& summary, const project::Layout& layout);

}  // namespace lorimer::report

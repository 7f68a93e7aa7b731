// The documents that a project's tests wrap in other files.
#pragma once

#include "base/files.h"
#include "base/text.h"

namespace lorimer::seeds {

/// Whether a file's name says that it drives tests, so that its cases are inputs and it is not.
bool is_script(const Path& file);

/// Here-documents, bracketed blocks and quoted arguments. A script with none of the first two is taken for
/// a table, whose paragraphs and lines are the cases.
Strings cases_in(std::string_view script);

/// The file between "begin" and "end". Text that is not uuencoded gives nothing.
std::string uudecode(std::string_view text);

}  // namespace lorimer::seeds

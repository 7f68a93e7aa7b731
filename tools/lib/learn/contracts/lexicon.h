// What names say, by configs/lexicon.yaml. They are the weakest evidence, and only order guesses.
#pragma once

#include "base/text.h"

namespace lorimer::contracts {

/// In lower case: "XMLReadFile2" gives xml, read, file, 2.
Strings words_of(std::string_view identifier);

/// Whether one of the identifier's words has this meaning, or holds a long word that has, as "gzread" does.
bool says(std::string_view identifier, const std::string& meaning);

/// How many words both names start with.
int likeness(std::string_view first, std::string_view second);

/// The phrase with which a comment warns callers off, if it has one.
std::string warning_in(std::string_view comment);

}  // namespace lorimer::contracts

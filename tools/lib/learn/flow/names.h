// What C programmers' names say. Names are the weakest evidence, used where bodies leave a question open.
#pragma once

#include "base/text.h"

namespace lorimer::flow {

/// In lower case: "XMLReadFile2" gives xml, read, file, 2.
Strings words_of(std::string_view identifier);

/// Whether one of the identifier's words is among the space-separated `vocabulary`.
bool has_word(std::string_view identifier, std::string_view vocabulary);

/// The same, but words may be run together, as in "gzread" or "setfilter".
bool mentions(std::string_view identifier, std::string_view vocabulary);

/// How many words both lists start with.
size_t shared_start(const Strings& first, const Strings& second);

/// How alike two names are: words in common, those at the start counting double.
int likeness(std::string_view first, std::string_view second);

inline constexpr std::string_view kCreating =
    "new create init initialize initialise open alloc allocate make";
inline constexpr std::string_view kReleasing =
    "decref unref free destroy delete dispose teardown release cleanup deinit uninit finalize fini close end "
    "done finish term terminate del discard";
inline constexpr std::string_view kParsing =
    "parse load read decode decompress uncompress inflate compile exec execute eval scan from "
    "minify prepare deserialize unpack unmarshal tokenize lex unescape import feed interpret";
inline constexpr std::string_view kLengthWords =
    "len length size sz n nb num count cnt bytes nbytes capacity cap avail max nmemb nitems l";

}  // namespace lorimer::flow

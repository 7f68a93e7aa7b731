// What a file of a project is for, as far as its path tells. Paths are relative to the sources.
#pragma once

#include "base/files.h"
#include "base/text.h"

namespace lorimer::prepare {

/// Whether the text has one of these words. One that ends in * stands for all that begin with it.
bool has_word(std::string_view text, std::string_view words);

/// Packaging, patches, fuzzing material and reproducers of old bugs. Generated harnesses are measured
/// against these, so generation never sees them.
bool is_off_limits(const Path& file);

/// Whether a file or folder is named as tests, examples, benchmarks or sample data are.
bool names_client(const Path& path);

inline bool in_client_folder(const Path& file) {
  return names_client(file.parent_path());
}

/// An example or a demonstration, and no test.
bool is_example(const Path& file);

/// Below a folder of other people's code.
bool in_bundled_folder(const Path& file);

/// Below a folder of clients, bundled code, documents, contributions or bindings, or meant for another
/// system.
bool is_peripheral(const Path& file);

/// What macOS leaves beside files that it copies or packs: `._name` and `__MACOSX/`.
bool is_file_metadata(const Path& file);

bool is_cxx_source(const Path& file);
/// Of C, and with `or_cxx` of C++ too.
bool is_source(const Path& file, bool or_cxx);
bool is_header(const Path& file, bool or_cxx);

/// Whether two names are the same but for case, punctuation, "lib" in front and a version behind.
bool same_name(const std::string& first, const std::string& second);

/// Whether `path` is `folder` or lies below it, by their spelling alone.
bool is_below(const Path& path, const Path& folder);

/// The folder that holds a file, "." for the top one.
std::string folder_of(const Path& file);

/// The files below `root`, relative to it and sorted, without file metadata.
std::vector<Path> relative_files(const Path& root);

}  // namespace lorimer::prepare

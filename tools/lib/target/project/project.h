// project.json: what `prepare` found out about a built project, and all that generation knows of it.
#pragma once

#include <map>

#include "base/text.h"
#include "target/project/layout.h"

namespace lorimer::project {

enum class Language { kC, kCxx };
LORIMER_NAMES(Language, "c", "c++")

/// A user's corrections, from the recipe.
struct Hints {
  /// Functions that no harness calls.
  Strings exclude;
  /// When not empty, the only ways in.
  Strings entries;
  /// A function's roles, from "ISF", "PRF" and "HPF".
  std::map<std::string, Strings> roles;
  /// "owned" or "borrowed" for a function's result; "consumed" or "borrowed" under "function.parameter".
  std::map<std::string, std::string> ownership;
  /// Further sample files or folders.
  Strings seeds;
  LORIMER_FIELDS(exclude, entries, roles, ownership, seeds)
};

/// Paths are relative to a built tree (see Layout::tree) unless they say otherwise.
struct Project {
  std::string name;
  /// The package version or commit really used.
  std::string version;
  /// The public headers as a client writes them after #include, in an order that compiles.
  Strings headers;
  /// The files that count as public: `headers`, and the installed headers that they include.
  Strings public_files;
  Strings include_dirs;
  /// What a client must define, as NAME or NAME=value.
  Strings defines;
  /// Static archives, in link order.
  Strings libraries;
  /// Such as -lm.
  Strings link_flags;
  /// A program without a library: `libraries` holds its objects and `headers` are internal.
  bool application = false;
  /// C files of the tests, tools and examples, which show how the API is called. Relative to source/.
  Strings client_sources;
  /// Files that may be valid input. Relative to source/; never from a fuzzing folder.
  Strings samples;
  /// Files or folders that the library loads at run time. They ship beside the fuzz targets.
  Strings runtime_data;
  Hints hints;
  /// Of the public headers, and so of the harnesses.
  Language language = Language::kC;
  /// For C++, what follows -std=. Empty for the compiler's default.
  std::string standard;
  /// The libraries hold C++, whatever the headers are in.
  bool has_cxx = false;
  LORIMER_FIELDS(name, version, headers, public_files, include_dirs, defines, libraries, link_flags,
                 application, client_sources, samples, runtime_data, hints, language, standard, has_cxx)

  bool is_cxx() const { return language == Language::kCxx; }
};

Project load_project(const Layout& layout);

/// The -I, -D and -std flags with which a client compiles against one built tree.
Strings client_flags(const Project& project, const Path& tree);
/// What `clang` must be given after a client's objects.
Strings link_arguments(const Project& project, const Path& tree);

}  // namespace lorimer::project

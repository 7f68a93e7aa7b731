// oss-fuzz-templates/harness.part as data: its parts, and the functions and variables that they offer.
#pragma once

#include "learn/facts/types.h"

namespace lorimer::program {

struct Part {
  Strings names;
  std::string code;
  /// Statements for the entry point, before and after the harness's own work.
  std::string start;
  std::string finish;
  Strings includes;
  /// Its calls matter even if their results are unused.
  bool acts = false;
  /// It stays in its harness, and out of the header that several share.
  bool apart = false;
  /// The indices of the earlier parts that it names.
  std::vector<size_t> uses;
  /// What `start` or `finish` names. It stays in an edited harness whose last use of the part is gone.
  std::string upkeep;
};

struct Helper {
  /// A function type, unless it is a variable.
  facts::Type type;
  bool acts = false;
  /// How many bits of the trailer a call takes.
  int bits = 0;
};

/// With `in_cxx`, as harness-cxx.part amends them.
const std::vector<Part>& parts(bool in_cxx = false);

/// For each part, whether code with these identifiers needs it.
std::vector<bool> parts_for(const Strings& names, bool in_cxx = false);

/// What the parts name, and `free`.
const std::map<std::string, Helper>& helpers();
const Helper* find_helper(const std::string& name);

/// How many bits of the trailer a piece of the parts' own code takes.
int bits_taken_by(std::string_view code);

/// What a harness calls a function of the project: the build renames an application's `main`.
inline std::string linked_name(const std::string& function) {
  return function == "main" ? "application_main" : function;
}

}  // namespace lorimer::program

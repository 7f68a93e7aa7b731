// The C that joins the executor's runtime to one project and to the helpers.
#pragma once

#include "learn/program/typing.h"
#include "target/project/project.h"

namespace lorimer::executor {

/// A function of one shape for whatever a program can call or name. Its index is its number in a job.
struct Thunk {
  /// A function's or a variable's, or "struct name.field" for a bit-field.
  std::string name;
  /// On one line.
  std::string body;
  bool is_helper = false;
  /// What the linker must find for it, if that is known.
  std::string symbol;
  /// It does not compile or link.
  bool dropped = false;
  /// It is C++, and may need a definition before it.
  bool is_native = false;
  std::string preface;
};

/// The compiler's messages give a thunk's number, from 1, as a line of this file.
inline constexpr std::string_view kThunkFile = "lorimer-thunks";
/// And the linker's give it, from 0, after this.
inline constexpr std::string_view kThunkPrefix = "lorimer_thunk_";

std::vector<Thunk> thunks_for(const project::Project& project, const program::Typing& typing);

/// harness.part with its thunks, and an entry point that starts the interpreter.
std::string helpers_source(const project::Project& project, const std::vector<Thunk>& thunks);

/// The project's thunks, and the table of all.
std::string project_source(const project::Project& project, const std::vector<Thunk>& thunks);

/// The functions of the C library that helpers stand in for. The linker must wrap them.
Strings replaced_functions();

}  // namespace lorimer::executor

// harness.json: with the C file, all that seeds, trials, mutation, triage and emission know of a harness.
#pragma once

#include "base/files.h"
#include "base/record.h"
#include "base/text.h"

namespace lorimer::harness {

enum class Author { kRules, kModel };
LORIMER_NAMES(Author, "rules", "model")

/// One place where the harness calls the project.
struct Call {
  /// The function that runs, which a macro at the call may spell differently.
  std::string function;
  /// In the C file.
  int line = 0;
  /// Runs only when the way in accepted the input.
  bool after_success = false;
  /// It is given what the project's own clients give it, or nothing that could be wrong.
  bool vouched = false;
  /// Little speaks for the number that it is given as a buffer's length being one.
  bool guessed_length = false;
  /// It gets a buffer of the size that the library tells, as the project's own clients do.
  bool allotted = false;
  LORIMER_FIELDS(function, line, after_success, vouched, guessed_length, allotted)
};

struct Description {
  /// The triplet's id. The fuzz target is `<id>_fuzzer`.
  std::string id;
  std::string isf;
  Author author = Author::kRules;
  std::vector<Call> calls;
  /// What the input is, for people and for a model's prompt: "JSON", or the project's name.
  std::string input_format;
  bool text = false;
  /// Bytes at the input's end that hold choices. All zeros means the defaults.
  int trailer = 0;
  /// The harness hands the project two documents, with this between them. Empty for one.
  std::string separator;
  /// The longest useful input; 0 leaves it to the fuzzer.
  int max_len = 0;
  /// What the reachable code compares its input with, as \xNN-escaped dictionary entries without quotes.
  Strings tokens;
  /// The ids of harnesses whose outputs are candidate seeds for this one.
  Strings encoders;
  /// It is written in C++.
  bool cxx = false;
  /// In an OSS-Fuzz directory: libFuzzer's option of this name, as the trial found it to be needed.
  int close_fd_mask = 0;
  LORIMER_FIELDS(id, isf, author, calls, input_format, text, trailer, separator, max_len, tokens, encoders,
                 cxx, close_fd_mask)

  std::string target_name() const { return id + "_fuzzer"; }
  std::string extension() const { return cxx ? ".cc" : ".c"; }
};

Description load_description(const Path& file);

/// The code of a target in an OSS-Fuzz directory.
Path source_of(const Path& directory, const std::string& target);
bool is_target_source(const Path& file);

}  // namespace lorimer::harness

// Programs that end the process when the library breaks a promise, and so give no wrong answer a pass.
#pragma once

#include "learn/program/check.h"
#include "learn/protocol/composer.h"

namespace lorimer::protocol {

/// A path with every choice at its default, and where its answer is.
struct Question {
  const contracts::Contracts* contracts;
  Protocol protocol;
  std::vector<Answer> answers;
};

enum class Promise {
  /// The second question's way in gives back what the first was given.
  kRoundTrip,
  /// The answer is a document, whose own answer is the same.
  kRewriting,
  /// The answer is the same when the document comes in pieces.
  kPieces,
};

struct Check {
  /// What a broken promise means, in words.
  std::string otherwise;
  program::Program program;
  LORIMER_FIELDS(otherwise, program)
};

/// Throws Unfit.
Check compose_check(const contracts::Api& api, Promise promise, const Question& first,
                    const Question& second);

/// A program that only notes the digests of the answer and of the document, if there is an answer.
program::Program compose_hearing(const contracts::Api& api, const Question& question);

/// The check alone, as a program. An input is accepted if it was judged.
program::Program program_of(const Check& check);

/// The program, with the check after all else.
program::Program with_check(program::Program program, Check check);

}  // namespace lorimer::protocol

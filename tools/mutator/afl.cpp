// AFL++'s custom-mutator interface. Only entry points that leave its own stages alone are defined.
#include <cstdlib>

#include "measure/mutation/mutator.h"

namespace {

using lorimer::mutation::Mutant;
using lorimer::mutation::Mutator;

std::string_view variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

struct State {
  Mutator mutator;
  /// For the entry being fuzzed; the first `served` have been handed over.
  std::vector<Mutant> mutants;
  size_t served = 0;
};

}  // namespace

extern "C" {

// A server may come later, but a wrong setting would spoil the whole run unnoticed.
State* afl_custom_init(void* /*afl*/, unsigned seed) try {
  const std::string_view socket = variable("LORIMER_MUTATOR_SOCKET");
  if (socket.empty())
    lorimer::say("lorimer-mutator: LORIMER_MUTATOR_SOCKET is not set, so no model is asked");
  auto target = lorimer::mutation::parse_target(variable("LORIMER_MUTATOR_FORMAT"),
                                                variable("LORIMER_MUTATOR_ENCODING"),
                                                variable("LORIMER_MUTATOR_TRAILER"));
  target.maker = variable("LORIMER_MUTATOR_MAKER");
  return new State{Mutator(socket, target, seed)};
} catch (const lorimer::Error& error) {
  lorimer::say("lorimer-mutator: check the LORIMER_MUTATOR_ variables: {}", error.what());
  std::exit(EXIT_FAILURE);
}

void afl_custom_deinit(State* state) {
  delete state;
}

unsigned char afl_custom_queue_get(State* state, const char* entry) {
  state->mutator.visit(entry);
  return 1;
}

unsigned char afl_custom_queue_new_entry(State* state, const char* entry, const char* parent) {
  if (parent != nullptr) state->mutator.note_find(entry, parent, Mutator::Clock::now());
  return 0;
}

unsigned afl_custom_fuzz_count(State* state, const char* input, size_t size) {
  state->mutants = state->mutator.mutate({input, size}, Mutator::Clock::now());
  state->served = 0;
  return state->mutants.size();
}

size_t afl_custom_fuzz(State* state, char* input, size_t /*size*/, char** output, char* /*other*/,
                       size_t /*other_size*/, size_t max_size) {
  // AFL++ 4.04c aborts on a null output even when its size is 0.
  *output = input;
  if (state->served == state->mutants.size()) return 0;
  std::string& bytes = state->mutants[state->served++].bytes;
  if (bytes.empty() || bytes.size() > max_size) return 0;
  state->mutator.note_execution();
  *output = bytes.data();
  return bytes.size();
}

const char* afl_custom_describe(State* state, size_t /*max_length*/) {
  return state->served == 0 ? nullptr : state->mutants[state->served - 1].description.c_str();
}

// Spares later versions of AFL++ reading a second input for each call.
void afl_custom_splice_optout(State* /*state*/) {}
}

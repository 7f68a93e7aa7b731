// What a mutation server has done. docs/mutation.md explains each figure.
#pragma once

#include "base/files.h"
#include "write/model/chat.h"

namespace lorimer::mutation {

struct Figures {
  std::string model;
  long connections = 0;
  long refused_messages = 0;
  long questions = 0;
  /// Pushed out by newer ones before the model got to them.
  long dropped_questions = 0;

  /// Each ends as one of the five below.
  long requests = 0;
  long valid_replies = 0;
  long bad_replies = 0;
  long echoes = 0;
  long repeats = 0;
  long failures = 0;
  /// Valid, but the fuzzer had gone or was not reading.
  long undelivered = 0;
  std::string last_failure;

  /// Of inputs made from replies.
  long executions = 0;
  long new_entries = 0;
  /// Those of the new entries that reached an edge first.
  long new_edge_entries = 0;

  model::Usage usage;
  double mean_latency = 0;
  double longest_latency = 0;
  /// Known only for a local model that ran with the trial.
  double model_cpu_seconds = 0;
  LORIMER_FIELDS(model, connections, refused_messages, questions, dropped_questions, requests, valid_replies,
                 bad_replies, echoes, repeats, failures, undelivered, last_failure, executions, new_entries,
                 new_edge_entries, usage, mean_latency, longest_latency, model_cpu_seconds)

  /// Whether anything that the model wrote was run. If not, the fuzzing was plain AFL++.
  bool answered() const { return executions > 0; }
};

/// All zeros if there is no such file.
Figures load_figures(const Path& file);
void save_figures(const Path& file, const Figures& figures);

}  // namespace lorimer::mutation

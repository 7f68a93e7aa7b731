// Where experiments on one way in are made: its contracts as they stand, and a few documents that go deep.
#pragma once

#include <functional>
#include <random>

#include "learn/executor/executor.h"
#include "learn/protocol/composer.h"

namespace lorimer::probe {

using executor::Work;
using protocol::Protocol;

inline constexpr Work kSecond = 100'000'000;

/// Of one run.
inline constexpr size_t kCallsLogged = 256;

/// Sorted.
using Edges = std::vector<uint32_t>;
Edges united(const Edges& left, const Edges& right);
/// How many of `edges` are not among `known`.
int fresh_among(const Edges& edges, const Edges& known);

/// What one program did on some inputs.
struct Reading {
  std::optional<protocol::Unfit> unfit;
  /// In step with `runs`.
  Strings inputs;
  std::vector<executor::Run> runs;
  /// Of the runs that ended well.
  Edges edges;

  /// The edges that depend on what a document holds.
  int sensitivity() const;
  /// Whether any do, or at least what is compared differs, as where a magic number is checked.
  bool looks_at_content() const;
  /// Whether a run on anything but junk ended without a fault.
  bool lets_a_document_through() const;
  int calls_of(const std::string& function) const;
  /// Whether any call of the function had a result that meets the `test`.
  bool has_result(const std::string& function, const std::function<bool(long)>& test) const;
  int accepted() const;
};

std::string input_of(const std::string& document, const std::string& trailer = "");
std::string document_of(const std::string& input);
bool has_choices(const std::string& input);
bool is_junk(const std::string& input);
bool mentions_second(const program::Program& program);

class Bench {
 public:
  /// `pool` holds what might be valid documents, the likeliest first.
  Bench(const contracts::Api& api, executor::Executor& executor, contracts::Contracts contracts,
        std::vector<std::string_view> pool);

  Reading read(const program::Program& program, const Strings& inputs, executor::Limits limits = {});
  Reading read(const Protocol& protocol, const protocol::Focus* focus, const Strings& inputs,
               executor::Limits limits);
  /// On the documents and on junk with the default choices; with `varied` on random ones too, if the
  /// program has any.
  Reading read(const Protocol& protocol, const protocol::Focus* focus, bool varied);

  /// Runs the pool as far as the budget goes, and keeps the documents that reach most for their cost.
  /// Returns the functions whose contracts a document speaks against, and keeps that as a witness.
  Strings screen(const Protocol& protocol, Work budget);

  /// The documents with random trailers, some of them with a second document.
  Strings varied_inputs(size_t count, const Strings& among, bool with_second);

  /// From now on, a search makes do with its first try.
  bool is_overdrawn() const { return spent > allowance; }

  const contracts::Api& api;
  contracts::Contracts contracts;
  Strings documents;
  /// Documents that refuted something. They are never screened out.
  Strings witnesses;
  /// Those that the last screening dropped for a null pointer, if they had got further than all the others.
  Strings stranded;
  /// Functions that leak by the library's own fault.
  Strings leaking;
  bool keep_outputs = false;
  /// All the work so far, with a charge for each job.
  Work spent = 0;
  Work allowance = UINT64_MAX;
  std::mt19937_64 random{1};

 private:
  executor::Executor& executor_;
  const std::vector<std::string_view> pool_;
};

}  // namespace lorimer::probe

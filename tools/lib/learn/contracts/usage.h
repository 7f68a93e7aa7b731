// How the project's own clients use its API: what they did when they ran, and what their sources say.
#pragma once

#include <utility>

#include "learn/facts/facts.h"
#include "learn/traces/traces.h"

namespace lorimer::contracts {

/// One call, by the objects in it. Each has a number from 1 within its story; anything else is 0.
struct Episode {
  std::string function;
  std::vector<int> arguments;
  int result = 0;
  /// A site that recurs is in a loop.
  int site = 0;

  /// Positions of the objects that lie in the caller's memory.
  std::set<size_t> in_place;
  /// Null in a source's story.
  const traces::Call* recording = nullptr;

  /// Without the zeros.
  std::vector<int> objects() const;
};

/// The calls of one trace, or of one function of a client's source.
using Story = std::vector<Episode>;

/// How often each function was seen in some role.
using Tally = std::map<std::string, int>;

class Usage {
 public:
  Usage(const facts::Facts& facts, const traces::Traces& traces);

  /// A macro has its target's calls, with its own arguments.
  const std::vector<traces::Call>& calls(const std::string& function) const;
  const std::vector<const facts::ClientCall*>& sites(const std::string& function) const;
  bool is_used(const std::string& function) const;
  /// Whether a client calls it in a loop on one object.
  bool is_repeated(const std::string& function) const { return repeated_.contains(function); }
  /// Whether objects of that kind report errors. They tie no calls together.
  bool is_complaint(const std::string& kind) const { return complaints_.contains(kind); }
  /// The recorded ones first.
  const std::vector<Story>& stories() const { return stories_; }
  bool is_recorded(const Story& story) const { return &story < stories_.data() + recorded_; }

  /// Whether the object in that position is mostly one that no call has seen before.
  bool introduces(const std::string& function, size_t position) const;
  /// The functions that were the last to get what this one made.
  const Tally& enders(const std::string& maker) const;
  /// The functions that made what this one was given.
  const Tally& makers(const std::string& function) const;

 private:
  /// `told` counts the calls of each function that are in a story so far.
  void add_trace(const facts::Facts& facts, const traces::Trace& trace, Tally& told);
  void add_client(const facts::Facts& facts, const facts::Client& client);
  void follow_objects(const Story& story);
  bool is_followed(const facts::Shape& shape) const { return shape.is_object() && !is_complaint(shape.name); }
  int object_in(const facts::Shape& shape, const traces::Value& value) const;

  std::set<std::string> complaints_;
  std::map<std::string, std::vector<traces::Call>> calls_;
  std::map<std::string, std::vector<const facts::ClientCall*>> sites_;
  /// For a function that clients only reach through a macro, that macro.
  std::map<std::string, const facts::Function*> spelling_;
  std::vector<Story> stories_;
  size_t recorded_ = 0;
  std::map<std::pair<std::string, size_t>, int> novelty_;
  std::set<std::string> repeated_;
  std::map<std::string, Tally> enders_;
  std::map<std::string, Tally> makers_;
};

/// Null if the value has no part of that name.
const traces::Value* part_of(const std::vector<traces::Value>& parts, const std::string& name);

}  // namespace lorimer::contracts

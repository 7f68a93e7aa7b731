#include "learn/traces/thinning.h"

#include <utility>

namespace lorimer::traces {
namespace {

using Calls = std::vector<Call>;
using Kept = std::vector<bool>;

constexpr int kFirstTurns = 3;
constexpr size_t kMostCalls = 400;
constexpr size_t kMostValues = 6000;
constexpr size_t kShortestStretch = 40;
/// How far back the makers of makers are followed. Without a limit, a walk along a list would stay whole.
constexpr int kGenerations = 2;

Strings constants_of(const Call& call, const Choices& choices) {
  Strings constants;
  for (size_t index = 0; index < call.arguments.size(); ++index) {
    const Value& value = call.arguments[index];
    if (!value.global.empty() || choices.contains({call.function, index}))
      constants.push_back(fmt::format("{} {} {}{}", call.function, index, value.number, value.global));
  }
  return constants;
}

/// The function, which of its arguments were null and how it ended, and its constants.
Strings features_of(const Call& call, const Choices& choices) {
  std::string manner = call.function + " ";
  for (const Value& value : call.arguments) manner += value.kind == Kind::kNull ? '0' : '.';
  manner += call.jumped ? '^' : call.result.number < 0 ? '-' : call.result.number > 0 ? '+' : '0';
  manner += call.result.is_pointer() ? "*" : "";
  Strings features = {call.function, manner};
  append(features, constants_of(call, choices));
  return features;
}

size_t values_in(const Calls& calls) {
  size_t count = 0;
  for (const Call& call : calls) for_each_value(call, [&](const Value&) { ++count; });
  return count;
}

bool is_short(const Calls& calls) {
  return calls.size() <= kMostCalls && values_in(calls) <= kMostValues;
}

/// The kept calls, and those that made and released what they use.
Calls with_lifetimes(const Calls& calls, Kept kept) {
  std::map<int, std::vector<size_t>> ends;
  for (size_t index = 0; index < calls.size(); ++index) {
    for_each_value(calls[index], [&](const Value& value) {
      if (value.is_pointer() && (value.released || !ends.contains(value.identity)))
        ends[value.identity].push_back(index);
    });
  }
  for (int generation = 0; generation < kGenerations; ++generation) {
    const Kept known = kept;
    for (size_t index = 0; index < calls.size(); ++index) {
      if (!known[index]) continue;
      for_each_value(calls[index], [&](const Value& value) {
        for (const size_t end : ends[value.identity]) kept[end] = true;
      });
    }
  }
  Calls result;
  for (size_t index = 0; index < calls.size(); ++index) {
    if (kept[index]) result.push_back(calls[index]);
  }
  return result;
}

class Folder {
 public:
  Folder(const Trace& trace, const Choices& choices)
      : cut_(trace.cut), next_(trace.calls.size(), SIZE_MAX), kept_(trace.calls.size()) {
    std::map<int, size_t> latest;
    for (size_t index = 0; index < trace.calls.size(); ++index) {
      const Call& call = trace.calls[index];
      if (latest.contains(call.site)) next_[latest[call.site]] = index;
      latest[call.site] = index;
      marks_.push_back(constants_of(call, choices));
      marks_.back().push_back(fmt::format("{} {}", call.site, call.function));
    }
  }

  Kept kept() && {
    fold(0, kept_.size());
    return std::move(kept_);
  }

 private:
  /// A turn lasts from a site to its next call. The last one takes in all that follows the loop.
  void fold(size_t index, size_t end) {
    for (; index < end; ++index) {
      int turn = 0;
      for (; next_[index] < end; index = next_[index]) {
        if (turn++ >= kFirstTurns && !is_new(index, next_[index])) continue;
        keep(index);
        fold(index + 1, next_[index]);
      }
      if (cut_ && end == kept_.size() && turn >= kFirstTurns && !is_new(index, end)) return;
      keep(index);
    }
  }

  bool is_new(size_t begin, size_t end) const {
    return std::any_of(marks_.begin() + begin, marks_.begin() + end, [&](const Strings& marks) {
      return std::ranges::any_of(marks, [&](const std::string& mark) { return !seen_.contains(mark); });
    });
  }

  void keep(size_t index) {
    kept_[index] = true;
    seen_.insert(marks_[index].begin(), marks_[index].end());
  }

  bool cut_;
  /// The next call from the same site.
  std::vector<size_t> next_;
  std::vector<Strings> marks_;
  std::set<std::string> seen_;
  Kept kept_;
};

Calls thinned(Calls calls, const Choices& choices) {
  for (int each = 8; each >= 0 && !is_short(calls); each = each == 0 ? -1 : each / 2) {
    std::map<std::string, int> counts;
    Kept kept;
    for (const Call& call : calls) {
      bool rare = false;
      // At last, one call of each function.
      for (const std::string& feature : each == 0 ? Strings{call.function} : features_of(call, choices))
        rare |= ++counts[feature] <= std::max(each, 1);
      kept.push_back(rare);
    }
    calls = with_lifetimes(calls, kept);
  }
  calls.resize(std::min(calls.size(), kMostCalls));
  return calls;
}

void renumber(Trace& trace) {
  std::map<int, int> identities = {{0, 0}};
  std::map<int, int> sites = {{0, 0}};
  for (Call& call : trace.calls) {
    call.site = sites.emplace(call.site, sites.size()).first->second;
    for_each_value(call, [&](Value& value) {
      value.identity = identities.emplace(value.identity, identities.size()).first->second;
    });
  }
}

std::string signature_of(const Trace& trace) {
  std::string text;
  for (const Call& call : trace.calls) {
    text += call.function;
    for_each_value(call, [&](const Value& value) {
      text += fmt::format(" {} {} {}{}", value.number, value.identity, value.text, value.document);
    });
  }
  return fingerprint(text);
}

}  // namespace

Choices choices_in(const facts::Facts& facts) {
  Choices choices;
  for (const facts::Function& function : facts.functions) {
    for (size_t index = 0; index < function.parameters.size(); ++index) {
      const facts::Parameter& parameter = function.parameters[index];
      const facts::Shape shape = facts.types.shape_of(parameter.type);
      const bool compared = !parameter.equal_to.empty() || !parameter.masked_with.empty();
      if (shape.is(facts::Shape::kEnum) || (shape.is_number() && compared))
        choices.emplace(function.name, index);
    }
  }
  return choices;
}

void fold_loops(Trace& trace, const Choices& choices) {
  trace.calls = with_lifetimes(trace.calls, Folder(trace, choices).kept());
}

std::vector<Trace> short_traces(const Trace& trace, const Choices& choices) {
  if (is_short(trace.calls)) return {trace};
  std::map<int, size_t> last_use;
  for (size_t index = 0; index < trace.calls.size(); ++index) {
    for_each_value(trace.calls[index], [&](const Value& value) {
      if (value.kind == Kind::kLibraryHeap || !value.before.empty() || !value.after.empty())
        last_use[value.identity] = value.is_pointer() ? index : 0;
    });
  }
  std::vector<Trace> stretches;
  Calls calls;
  size_t busy_until = 0;
  for (size_t index = 0; index < trace.calls.size(); ++index) {
    calls.push_back(trace.calls[index]);
    for_each_value(calls.back(),
                   [&](const Value& value) { busy_until = std::max(busy_until, last_use[value.identity]); });
    const bool last = index + 1 == trace.calls.size();
    if (!last && (busy_until > index || calls.size() < kShortestStretch)) continue;
    stretches.push_back({trace.client, thinned(std::exchange(calls, {}), choices), trace.command,
                         trace.failed && last, trace.cut && last});
  }
  return stretches;
}

std::vector<Trace> select_traces(std::vector<Trace> traces, const Choices& choices, size_t values) {
  enum Demand { kNewFunction, kNewFeature, kNone };
  std::set<std::string> seen;
  Kept kept(traces.size());
  for (Trace& trace : traces) renumber(trace);
  for (const Demand demand : {kNewFunction, kNewFeature, kNone}) {
    for (size_t index = 0; index < traces.size(); ++index) {
      const size_t size = values_in(traces[index].calls);
      if (kept[index] || size > values) continue;
      Strings features;
      for (const Call& call : traces[index].calls) append(features, features_of(call, choices));
      const bool is_new = std::ranges::any_of(features, [&](const std::string& feature) {
        return !seen.contains(feature) && (demand != kNewFunction || !has_text(feature, " "));
      });
      if ((demand != kNone && !is_new) || !seen.insert(signature_of(traces[index])).second) continue;
      seen.insert(features.begin(), features.end());
      values -= size;
      kept[index] = true;
    }
  }
  std::vector<Trace> selected;
  for (size_t index = 0; index < traces.size(); ++index) {
    if (kept[index]) selected.push_back(std::move(traces[index]));
  }
  return selected;
}

}  // namespace lorimer::traces

#include "ship/report/obstacles.h"

#include "base/table.h"
#include "learn/probe/blame.h"

namespace lorimer::report {
namespace {

constexpr size_t kMostTried = 8;
constexpr const char* kEffortHint = "EFFORT=3";
constexpr const char* kSeedsHint = "hints: {seeds: [FOLDER-OF-VALID-FILES]}";

std::string first_line(const std::string& text) {
  return text.substr(0, text.find('\n'));
}

std::string entry_hint(const std::string& function) {
  return fmt::format("hints: {{entries: [{}]}}", function);
}

std::string role_hint(const std::string& function) {
  return fmt::format("hints: {{roles: {{{}: [ISF]}}}}", function);
}

std::string hint_against(const harness::Failure& failure, const MainEntry& main, const std::string& isf) {
  using harness::Reason;
  if (contains(std::array{Reason::kSamplesRefused, Reason::kInputIgnored, Reason::kDeadCall}, failure.reason))
    return kSeedsHint;
  if (failure.suspects.empty()) return kEffortHint;
  const std::string& suspect = failure.suspects.front();
  if (failure.reason == Reason::kLeak) return fmt::format("hints: {{ownership: {{{}: owned}}}}", suspect);
  if (failure.released_early)
    return fmt::format("hints: {{ownership: {{{}: borrowed}}}}", failure.suspects.back());
  if (suspect != isf && suspect != main.function) return fmt::format("hints: {{exclude: [{}]}}", suspect);
  return kEffortHint;
}

class Inquiry {
 public:
  Inquiry(const Work& work, const contracts::CallGraph& graph, const MainEntry& main, Entry& entry)
      : work_(work), graph_(graph), main_(main), entry_(entry) {}

  void explain(bool on_valid_documents) {
    const graph::Label* label = work_.labels.find(main_.function);
    if (label != nullptr) entry_.tried = label->tried;
    if (runs()) {
      blame_inputs(on_valid_documents);
    } else if (label != nullptr && !label->obstacle.empty()) {
      settle(label->obstacle, role_hint(label->name));
    } else if (!blame_triplets()) {
      const bool rejected = label != nullptr && !label->rejected.empty();
      settle(
          rejected ? "no harness may call it: " + label->rejected : "no way for input to reach it was found",
          role_hint(main_.function));
    }
    entry_.tried.resize(std::min(entry_.tried.size(), kMostTried));
  }

 private:
  void settle(const std::string& obstacle, const std::string& hint) {
    entry_.obstacle = obstacle;
    entry_.hint = hint;
  }

  bool entered(const std::string& key) const {
    return work_.coverage.functions.reached.contains(coverage_key(key));
  }

  /// A constructor that stores the entry's code in a table is of the family too, so some of that code must
  /// run.
  bool runs() const {
    const auto ran = [&](const std::string& name) {
      const facts::Function* function = work_.facts.find(name);
      return entered(function->target.empty() ? name : function->target);
    };
    return ran(main_.function) || (entry_.reached > 0 && std::ranges::any_of(main_.family, ran));
  }

  /// The function that runs and has most of the entry's unentered code behind it. Empty if none has half.
  std::string bottleneck() const {
    std::set<int> unentered;
    for (const int node : main_.own) {
      if (!entered(graph_.key(node))) unentered.insert(node);
    }
    std::string found;
    int most = std::max(1, graph_.branches({unentered.begin(), unentered.end()}) / 2);
    for (const int node : graph_.reach({main_.function})) {
      if (!entered(graph_.key(node))) continue;
      Strings callees;
      for (const auto* keys : {&graph_.code(node).calls, &graph_.code(node).may_call})
        std::ranges::copy_if(*keys, std::back_inserter(callees),
                             [&](const auto& key) { return !entered(key); });
      contracts::CallGraph::Nodes behind = graph_.reach(callees);
      std::erase_if(behind, [&](int other) { return !unentered.contains(other); });
      if (graph_.branches(behind) < most) continue;
      most = graph_.branches(behind);
      found = coverage::bare_name(graph_.key(node));
    }
    return found;
  }

  void blame_inputs(bool on_valid_documents) {
    for (const TripletWork& one : work_.triplets) {
      if (one.fate != Fate::kEmitted || !takes_part(one)) continue;
      entry_.tried.push_back(fmt::format("{}, which accepts {} of its {}", one.description.target_name(),
                                         one.accepted_seeds,
                                         counted(one.accepted_seeds + one.refused_seeds, "seed")));
    }
    const std::string gate = bottleneck();
    std::string obstacle = fmt::format("it runs, but reaches only {} of its {}", count_text(entry_.reached),
                                       counted(entry_.branches, "branch"));
    if (!on_valid_documents) obstacle = "no valid document is known: no seed was accepted";
    if (!gate.empty())
      obstacle +=
          fmt::format("; the deepest inputs all stop in {}, as at a checksum or a magic number", gate);
    settle(obstacle, kSeedsHint);
  }

  bool takes_part(const TripletWork& one) const {
    return std::ranges::any_of(one.triplet.functions(),
                               [&](const std::string& name) { return contains(main_.family, name); });
  }

  /// The triplet that begins with the entry, else the first that holds it or a sibling. A deferred one
  /// has only given way to those.
  bool blame_triplets() {
    std::vector<const TripletWork*> holders;
    for (const TripletWork& one : work_.triplets) {
      if (takes_part(one)) holders.push_back(&one);
    }
    std::ranges::stable_sort(holders, {}, [&](const TripletWork* one) {
      return std::pair(one->fate == Fate::kDeferred, one->triplet.isf != main_.function);
    });
    return std::ranges::any_of(holders, [&](const TripletWork* one) { return blame(*one); });
  }

  bool blame(const TripletWork& one) {
    const std::string& isf = one.triplet.isf;
    if (one.fate == Fate::kRejected) {
      blame_first_failure(one);
    } else if (one.fate == Fate::kLeft) {
      settle(fmt::format("the budget ended before {} was tried", isf), "BUDGET=30m");
    } else if (one.fate == Fate::kFailed) {
      settle(fmt::format("a tool failed on {}: {}", isf, trim(last_lines(one.why, 1))), "");
    } else if (one.fate == Fate::kDeferred) {
      settle(fmt::format("{} was deferred: {}", isf, one.why), entry_hint(isf));
    } else if (!blame_omission(one) && one.fate == Fate::kOmitted) {
      settle(fmt::format("the harness of {} was omitted: {}", isf, one.why), entry_hint(isf));
    }
    return !entry_.obstacle.empty();
  }

  void blame_first_failure(const TripletWork& one) {
    std::optional<harness::Failure> first;
    for (const harness::Attempt& attempt : one.result.attempts) {
      if (!attempt.alternative.empty()) add_once(entry_.tried, attempt.alternative);
      if (!first) first = attempt.failure;
    }
    const harness::Failure failure = first.value_or(one.result.rejection.value_or(harness::Failure()));
    settle(fmt::format("the harness of {} failed ({}): {}", one.triplet.isf, name_of(failure.reason),
                       first_line(failure.detail)),
           hint_against(failure, main_, one.triplet.isf));
  }

  bool blame_omission(const TripletWork& one) {
    for (const std::string& name : main_.family) {
      for (const std::string& omission : one.result.left_out) {
        if (!omission.starts_with(name + ": ")) continue;
        settle(fmt::format("the harness of {} leaves out {}", one.triplet.isf, first_line(omission)),
               omission.ends_with(probe::kUnreached) ? kSeedsHint : role_hint(name));
        return true;
      }
    }
    return false;
  }

  const Work& work_;
  const contracts::CallGraph& graph_;
  const MainEntry& main_;
  Entry& entry_;
};

}  // namespace

void explain(const Work& work, const contracts::CallGraph& graph, const MainEntry& main,
             bool on_valid_documents, Entry& entry) {
  Inquiry(work, graph, main, entry).explain(on_valid_documents);
}

}  // namespace lorimer::report

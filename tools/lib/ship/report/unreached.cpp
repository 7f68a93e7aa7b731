#include "ship/report/unreached.h"

#include "ship/report/work.h"

namespace lorimer::report {
namespace {

using coverage::bare_name;

constexpr size_t kShown = 20;

class Detective {
 public:
  explicit Detective(const Work& work) : work_(work) {
    for (const std::string& key : work.coverage.functions.reached) reached_.insert(bare_name(key));
    std::map<std::string, Strings> keepers;
    for (const auto& [key, code] : work.facts.code) {
      for (const std::string& callee : code.calls) callers_[bare_name(callee)].push_back(key);
      for (const std::string& callee : code.may_call) callers_[bare_name(callee)].push_back(key);
      for (const std::string& callee : code.refers) keepers[bare_name(callee)].push_back(key);
    }
    // Whoever stores a function's address counts only where nobody is known to call it.
    callers_.merge(keepers);
  }

  /// Goes up the call graph to the nearest function that ran, or that a harness might have called.
  std::string cause(const std::string& function) {
    Strings chain = {bare_name(function)};
    std::string outside;
    for (size_t next = 0; next < chain.size(); ++next) {
      if (const graph::Label* label = work_.labels.find(chain[next]); label != nullptr && outside.empty())
        outside = fmt::format("no harness calls {}: {}", label->name, why_not_called(*label));
      for (const std::string& caller : callers_[chain[next]]) {
        if (reached_.contains(bare_name(caller)))
          return next == 0 || outside.empty() ? what_blocks(caller) : outside;
        add_once(chain, bare_name(caller));
      }
    }
    return outside.empty() ? "no public function leads to it" : outside;
  }

 private:
  static std::string what_blocks(const std::string& caller) {
    return bare_name(caller) + " runs, but no input leads it there: a seed or an option is missing";
  }

  std::string why_not_called(const graph::Label& label) const {
    if (!label.rejected.empty()) return label.rejected;
    for (const TripletWork& one : work_.triplets) {
      if (one.triplet.isf == label.name && !one.why.empty()) return one.why;
      for (const std::string& entry : one.result.left_out) {
        if (entry.starts_with(label.name + ": ")) return entry.substr(label.name.size() + 2);
      }
    }
    return "no input flows to it";
  }

  const Work& work_;
  std::set<std::string> reached_;
  std::map<std::string, Strings> callers_;
};

}  // namespace

std::vector<Unreached> largest_unreached(const Work& work) {
  std::vector<Unreached> largest;
  if (work.inventory.empty()) return largest;
  Detective detective(work);
  for (const auto& [function, file, line, lines, branches] :
       coverage::unreached(work.inventory, work.coverage.functions.reached)) {
    if (largest.size() < kShown)
      largest.push_back({function, file, line, lines, branches, detective.cause(function)});
  }
  return largest;
}

}  // namespace lorimer::report

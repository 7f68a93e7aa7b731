#include "ship/report/unreached.h"

#include "learn/flow/names.h"
#include "learn/flow/reach.h"
#include "ship/report/work.h"

namespace lorimer::report {
namespace {

using coverage::bare_name;

constexpr size_t kShown = 20;

class Detective {
 public:
  explicit Detective(const Work& work) : work_(work), facts_(facts::load_facts(work.layout.facts())) {
    for (const std::string& key : work.coverage.functions.reached) reached_.insert(bare_name(key));
    std::map<std::string, Strings> keepers;
    for (const auto& [key, code] : facts_.code) {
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
      if (const flow::Label* label = work_.labels.find(chain[next]); label != nullptr && outside.empty())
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
  std::string what_blocks(const std::string& caller) const {
    const std::set<std::string>& calls = facts_.code.at(caller).calls;
    const auto sum = std::ranges::find_if(
        calls, [](const std::string& name) { return flow::mentions(bare_name(name), "crc checksum adler"); });
    return fmt::format(
        "{} runs, but no input leads it there: {}", bare_name(caller),
        sum == calls.end() ? "a seed or an option is missing" : "it checks a sum with " + bare_name(*sum));
  }

  std::string why_not_called(const flow::Label& label) const {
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
  const facts::Facts facts_;
  std::set<std::string> reached_;
  std::map<std::string, Strings> callers_;
};

}  // namespace

std::vector<Unreached> largest_unreached(const Work& work) {
  coverage::Inventory inventory;
  for (const TripletWork& one : work.triplets) {
    if (one.fate == Fate::kEmitted)
      coverage::add(inventory, coverage::load_inventory(work.layout.harness(one.triplet.id).inventory()));
  }
  std::vector<Unreached> largest;
  if (inventory.empty()) return largest;
  Detective detective(work);
  for (const auto& [function, file, line, lines, branches] :
       coverage::unreached(inventory, work.coverage.functions.reached)) {
    if (largest.size() < kShown)
      largest.push_back({function, file, line, lines, branches, detective.cause(function)});
  }
  return largest;
}

}  // namespace lorimer::report

#include "learn/probe/purposes.h"

#include "base/cxx_names.h"
#include "learn/contracts/lexicon.h"
#include "learn/contracts/natives.h"
#include "learn/probe/growth.h"
#include "learn/probe/idle_steps.h"
#include "learn/program/edit.h"
#include "learn/program/print.h"

namespace lorimer::probe {
namespace {

using contracts::Shape;
using protocol::Moment;
using protocol::Option;
using protocol::Part;
using protocol::Purpose;

/// Lines of code, without the licence, the opening comment and the entry point.
constexpr long kLinesOfAShortHarness = 100;
constexpr long kMostLinesOfAPart = 190;
/// Fewer than these beyond the path's own, or than half of those, are worth no part.
constexpr long kFewestLinesOfAPart = 20;
constexpr long kLettersOnALine = 85;
constexpr long kLettersOfAShortCase = 78;

constexpr int kReachOfASetter = 40;
constexpr size_t kMostJobs = 2;
/// A job adds at least this share of what all the options add.
constexpr int kShareOfAJob = 12;
constexpr size_t kMostWaysToAKind = 2;

/// By their places among the whole's options.
using Options = std::set<size_t>;

/// As the formatter will lay them out.
long lines_of(const program::Program& program, const facts::Facts& facts) {
  const std::vector<program::Line> printed = program::print(program::condensed(program, facts), facts);
  long lines = 0;
  for (size_t i = 0; i < printed.size(); ++i) {
    const bool is_short_case = i > 1 && printed[i].text == "break;" &&
                               printed[i - 2].text.starts_with("case ") &&
                               std::ssize(printed[i - 1].text) < kLettersOfAShortCase;
    lines += is_short_case ? -1 : 1 + std::ssize(printed[i].text) / kLettersOnALine;
  }
  return lines;
}

class Divider {
 public:
  Divider(const Bench& bench, const Protocol& whole)
      : bench_(bench), whole_(whole), on_path_(kinds_on_path(bench.contracts, whole)) {
    on_path_.emplace_back();
  }

  std::vector<Part> run(long lines_of_check) {
    const long of_whole = lines(whole_) + lines_of_check;
    if (of_whole <= kLinesOfAShortHarness) return {};
    const std::vector<size_t> jobs = largest_jobs();
    std::map<Purpose, Options> own = {{Purpose::kMain, {jobs.begin(), jobs.end()}}};
    for (size_t place = 0; place < whole_.options.size(); ++place) {
      if (!contains(jobs, place) && !only_leads_on(option(place)))
        own[purpose_of(option(place))].insert(place);
    }
    const long of_path = lines(with({}, Purpose::kQuery));
    for (const Purpose purpose : {Purpose::kQuery, Purpose::kEdit}) {
      if (lines(with(own[purpose], purpose)) < of_path + std::max(kFewestLinesOfAPart, of_path / 2))
        own[Purpose::kMain].merge(own[purpose]);
    }
    // What has been edited is worth writing out.
    if (!own[Purpose::kEdit].empty() && !jobs.empty()) own[Purpose::kEdit].insert(jobs[0]);
    for (const auto& [purpose, options] : own) {
      if (purpose == Purpose::kMain || !options.empty()) add(purpose, options, noun_for(options));
    }
    parts_[0].checks =
        lines_of_check > 0 && lines(parts_[0].protocol) + lines_of_check <= kLinesOfAShortHarness;
    if (lines_of_check > 0 && !parts_[0].checks)
      parts_.push_back({name_of(Purpose::kCheck), Purpose::kCheck, with({}, Purpose::kCheck), true});
    if (parts_.size() < 2) return {};
    // Each part repeats the path, so where that is what is long, nothing is gained.
    const auto is_shorter = [&](const Part& part) {
      return 4 * (lines(part.protocol) + (part.checks ? lines_of_check : 0)) <= 3 * of_whole;
    };
    return of_whole > kMostLinesOfAPart || std::ranges::all_of(parts_, is_shorter) ? parts_
                                                                                   : std::vector<Part>();
  }

 private:
  const Option& option(size_t place) const { return whole_.options[place]; }
  const contracts::Contract& contract(const Option& one) const { return bench_.contracts.at(one.function); }

  long lines(const Protocol& protocol) const {
    return lines_of(protocol::compose(bench_.api, bench_.contracts, protocol), bench_.api.facts);
  }

  bool only_leads_on(const Option& one) const {
    return bench_.api.function(one.function).native.value_or(facts::Native()).only_leads_on();
  }

  bool reads(const Option& one) const {
    const facts::Function& function = bench_.api.function(one.function);
    return one.moment == Moment::kInspect || only_leads_on(one) ||
           contracts::only_reads(bench_.api, function) ||
           (contracts::is_query(bench_.api, function) && contract(one).standing(Shape::kProduct).empty());
  }

  Purpose purpose_of(const Option& one) const {
    const int reach = bench_.api.reach(one.function);
    // A setting does little itself, or less than it has the path do.
    const bool sets = (one.moment == Moment::kConfigure || one.moment == Moment::kAdjust) &&
                      contract(one).standing(Shape::kHandle).size() < 2 &&
                      (reach < kReachOfASetter || one.worth > reach);
    return sets || one.moment == Moment::kTurn ? Purpose::kMain
           : reads(one)                        ? Purpose::kQuery
                                               : Purpose::kEdit;
  }

  /// Such as printing the document again. The largest comes first.
  std::vector<size_t> largest_jobs() const {
    int all = 0;
    for (const Option& one : whole_.options) all += one.gain;
    std::vector<size_t> jobs;
    for (size_t place = 0; place < whole_.options.size(); ++place) {
      const Option& one = option(place);
      if (one.moment == Moment::kUse && contains(on_path_, one.kind) && reads(one) &&
          contract(one).standing(Shape::kProduct).empty() &&
          contract(one).standing(Shape::kHandle).size() == 1 && one.gain * kShareOfAJob >= all)
        jobs.push_back(place);
    }
    std::ranges::stable_sort(jobs, std::greater(), [&](size_t place) { return option(place).gain; });
    jobs.resize(std::min(jobs.size(), kMostJobs));
    return jobs;
  }

  /// The options that hand out such an object: the first, on whose objects the calls were tried, and the best
  /// of those that find one in the document.
  std::vector<size_t> ways_to(const std::string& kind, Purpose purpose) const {
    std::vector<size_t> first;
    std::vector<size_t> finders;
    for (size_t place = 0; place < whole_.options.size(); ++place) {
      const Option& one = option(place);
      if (!contract(one).makes(kind) || (one.glances && purpose != Purpose::kQuery)) continue;
      const bool is_first = first.empty() && one.kind != kind && !contains(on_path_, kind);
      const bool finds = reads(one) &&
                         (!only_leads_on(one) || contracts::is_walk(bench_.api.function(one.function))) &&
                         !contract(one).standing(Shape::kProduct)[0]->is_owned();
      if (is_first || finds) (is_first ? first : finders).push_back(place);
    }
    // What needs no further class, and no name or number, finds something in any document.
    Strings near;
    for (const std::string& known : on_path_) append(near, contracts::with_bases(bench_.api, known));
    const bool is_at_hand = contains(near, kind);
    append(near, contracts::with_bases(bench_.api, kind));
    std::ranges::stable_sort(finders, {}, [&](size_t place) {
      return std::pair(bench_.api.facts.cxx && !contains(near, option(place).kind),
                       contract(option(place)).parameters.size());
    });
    finders.resize(std::min(finders.size(), kMostWaysToAKind));
    if (purpose == Purpose::kQuery && !first.empty() && !reads(option(first[0])) &&
        (is_at_hand ||
         std::ranges::any_of(finders, [&](size_t place) { return option(place).kind != kind; })))
      first.clear();
    append(first, finders);
    return first;
  }

  /// The path with these options, and with those that lead to their objects.
  Protocol with(Options options, Purpose purpose) const {
    Strings kinds;
    for (const size_t place : options) add_once(kinds, option(place).kind);
    for (size_t next = 0; next < kinds.size(); ++next) {
      if (purpose == Purpose::kMain && contains(on_path_, kinds[next])) continue;
      for (const size_t way : ways_to(kinds[next], purpose)) {
        options.insert(way);
        add_once(kinds, option(way).kind);
      }
    }
    // An object is also used as one of its base classes, or as a range.
    for (size_t place = 0; place < whole_.options.size(); ++place) {
      const Option& one = option(place);
      const auto makes_it = [&](size_t other) { return contract(option(other)).makes(one.kind); };
      const auto uses_it = [&](size_t other) {
        return option(other).kind == contract(one).result->kind && option(other).moment <= Moment::kUse;
      };
      if (only_leads_on(one) && std::ranges::any_of(options, uses_it) &&
          (contains(on_path_, one.kind) || std::ranges::any_of(options, makes_it)))
        options.insert(place);
    }
    Protocol part = whole_;
    part.options.clear();
    for (const size_t place : options) part.options.push_back(option(place));
    if (purpose == Purpose::kMain) return part;
    // Where nothing is changed, no way back leads to an object that has gone.
    for (Option& one : part.options) one.glances &= purpose != Purpose::kQuery;

    // One way through the path is enough, unless another has objects of its own.
    part.chunked = false;
    part.endings.resize(std::min<size_t>(part.endings.size(), 1));
    for (const protocol::Steps& ending : whole_.endings) {
      const Strings had = kinds_on_path(bench_.contracts, part);
      const Strings more = kinds_on_path(bench_.contracts, {.isf = whole_.isf, .endings = {ending}});
      if (std::ranges::any_of(
              more, [&](const std::string& kind) { return contains(kinds, kind) && !contains(had, kind); }))
        part.endings.push_back(ending);
    }
    if (bench_.api.facts.cxx && purpose != Purpose::kCheck && part.endings.size() == 1)
      drop_idle_steps(bench_, part, purpose == Purpose::kEdit);
    return part;
  }

  void add(Purpose purpose, const Options& options, const std::string& usual_noun) {
    // Only the first main part needs every way through the path.
    const Purpose manner = parts_.empty() || purpose != Purpose::kMain ? purpose : Purpose::kEdit;
    const Protocol protocol = with(options, manner);
    const long length = lines(protocol);
    if (length > kMostLinesOfAPart && length > lines(with({}, manner)) + 2 * kFewestLinesOfAPart &&
        options.size() > 3) {
      std::vector<size_t> places(options.begin(), options.end());
      const auto middle = places.begin() + halfway(places);
      add(purpose, {places.begin(), middle}, usual_noun);
      return add(purpose, {middle, places.end()}, usual_noun);
    }
    const bool names_kind = purpose != Purpose::kMain && noun_for(options) != usual_noun;
    const std::string stem = name_of(purpose) + (names_kind ? "_" + noun_for(options) : "");
    std::string name = stem;
    for (int count = 2; std::ranges::count(parts_, name, &Part::name) > 0; ++count)
      name = fmt::format("{}_{}", stem, count);
    parts_.push_back({name, purpose, protocol});
  }

  /// Sorts them by kind. If one kind ends near the middle, the halves part there.
  long halfway(std::vector<size_t>& places) const {
    std::ranges::stable_sort(places, {}, [&](size_t place) { return option(place).kind; });
    const long middle = std::ssize(places) / 2;
    for (long distance = 0; distance <= middle / 2; ++distance) {
      for (const long cut : {middle - distance, middle + distance}) {
        if (option(places[cut - 1]).kind != option(places[cut]).kind) return cut;
      }
    }
    return middle;
  }

  /// Of the kind that most of them work on.
  std::string noun_for(const Options& options) const {
    std::map<std::string, int> counts = {{"", 0}};
    for (const size_t place : options) ++counts[option(place).kind];
    const std::string& kind =
        std::ranges::max_element(counts, {}, [](const auto& one) { return one.second; })->first;
    const std::string name = kind.empty() ? "" : member_name(bench_.api.facts.types.display_name(kind));
    Strings words = contracts::words_of(name);
    std::erase_if(words, [](const std::string& word) { return word.size() < 2; });
    return words.empty() ? "library" : join(words, "_");
  }

  const Bench& bench_;
  const Protocol& whole_;
  Strings on_path_;
  std::vector<Part> parts_;
};

}  // namespace

std::vector<Part> parts_of(const Bench& bench, const Protocol& whole,
                           const std::optional<protocol::Check>& check) {
  try {
    return Divider(bench, whole).run(check ? lines_of(protocol::program_of(*check), bench.api.facts) : 0);
  } catch (const protocol::Unfit&) {
    return {};
  }
}

}  // namespace lorimer::probe

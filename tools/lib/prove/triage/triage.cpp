#include "prove/triage/triage.h"

#include "prove/triage/hearing.h"

namespace lorimer::triage {
namespace {

using trial::Blame;

constexpr size_t kMostOtherExhibits = 8;
/// After an unclear verdict, so many other symptoms of the cause may still show a bug.
constexpr size_t kMostHearings = 3;

class Docket {
 public:
  Docket(const project::Layout& layout, Path file, Findings stored)
      : layout_(layout), file_(std::move(file)), all_(std::move(stored)) {
    all_.not_reproduced.clear();
    all_.not_replayed.clear();
  }

  void observe(const Case& one) {
    if (one.inputs.empty()) return;
    const auto [harmless, waiting] = causes_.observe_all(bench_for(one.source, false), one.inputs);
    for (const std::string& input : harmless)
      all_.not_reproduced.push_back(fs::proximate(input, file_.parent_path()));
    for (const std::string& input : waiting)
      all_.not_replayed.push_back(fs::proximate(input, file_.parent_path()));
  }

  /// A verdict against a harness is not kept, but found again for as long as that code fails.
  void reopen_verdicts_on_harnesses() {
    for (const Finding& finding : all_.findings) {
      if (!is_against_harness(finding)) continue;
      const Exhibit exhibit = exhibit_of(file_, finding.id);
      if (is_present(finding)) replay(exhibit, finding);
      overturned_.push_back(finding.id);
    }
    std::erase_if(all_.findings, is_against_harness);
  }

  void replay_stored() {
    std::vector<Finding*> silent;
    for (Finding& finding : all_.findings) {
      if (finding.sanitizer != kAddress) continue;
      const Exhibit exhibit = exhibit_of(file_, finding.id);
      finding.earlier_harness =
          is_present(finding) ? ""
                              : Path(finding.input).replace_filename(exhibit.harness().source().filename());
      const auto seen = replay(exhibit, finding);
      for (const Exhibit& other : exhibit.others()) replay(other, finding);
      if (seen && !recognise(finding, *seen)) silent.push_back(&finding);
    }
    for (Finding* finding : silent) {
      const auto cause = std::ranges::find_if(
          causes_.all(), [&](const Cause& one) { return !one.reported && one.shows(finding->fault); });
      finding->set_shown(false);
      if (cause == causes_.all().end()) continue;
      if (const auto hearing = hear_all(*cause)) {
        renew(*finding, *hearing);
        shown_.emplace_back(finding->id, &*cause);
      }
    }
  }

  void observe(const trial::Sighting& sighting) {
    const auto reports = [&](const auto& one) { return one.second->shows(sighting.fault_name); };
    if (std::ranges::any_of(shown_, reports)) return;
    try {
      causes_.observe_all(bench_for(sighting.folder.source(), true), files_below(sighting.folder.crashes()));
    } catch (const trial::Rejection& rejection) {
      say("{} no longer runs: {}", sighting.folder.source().string(), rejection.what());
    }
  }

  void report_new_causes() {
    for (Cause& cause : causes_.all()) {
      if (cause.reported) continue;
      const std::optional<Hearing> hearing = hear_all(cause);
      if (!hearing) continue;
      all_.findings.push_back(write_up(*hearing, file_, all_.unused_id(hearing->finding.fault)));
      shown_.emplace_back(all_.findings.back().id, &cause);
    }
  }

  Findings close() {
    for (const auto& [id, cause] : shown_)
      gather(*std::ranges::find(all_.findings, id, &Finding::id), *cause);
    append(all_.findings, blamed_);
    save_findings(file_, all_);
    for (const std::string& id : overturned_) {
      if (std::ranges::count(all_.findings, id, &Finding::id) == 0)
        fs::remove_all(exhibit_of(file_, id).root);
    }
    return load_findings(file_);
  }

 private:
  static bool is_against_harness(const Finding& finding) { return finding.verdict == Blame::kHarness; }

  bool is_present(const Finding& finding) const {
    const Path source = layout_.harness(finding.harness).source();
    return fs::exists(source) && fingerprint(read_file(source)) == finding.code;
  }

  Bench& bench_for(const Path& source, bool earlier) {
    const harness::Listing listing = harness::load_listing(source);
    const auto same = std::ranges::find(benches_, listing.code, &Bench::code);
    return same != benches_.end() ? *same : benches_.emplace_back(layout_, listing, earlier);
  }

  /// Nothing if it cannot be run, which says nothing of a fix.
  std::optional<std::vector<Causes::Seen>> replay(const Exhibit& exhibit, const Finding& finding) {
    try {
      const Path source = exhibit.harness().source();
      const bool earlier = fingerprint(read_file(source)) != finding.code || !is_present(finding);
      const auto seen = causes_.observe(bench_for(source, earlier), read_file(exhibit.input()));
      for (const Causes::Seen& one : seen) {
        one.symptom->kept = true;
        // It was counted when it was found.
        one.symptom->count = std::max(one.symptom->count - 1, 1);
      }
      return seen;
    } catch (const trial::Rejection& rejection) {
      say("finding {} stays {}, since its harness no longer builds: {}", finding.id, name_of(finding.status),
          rejection.what());
    } catch (const Error& error) {
      say("finding {} stays {}, since it cannot be replayed: {}", finding.id, name_of(finding.status),
          error.what());
    }
    return std::nullopt;
  }

  /// Whether its own input still shows it. Code may have moved or been renamed, so a fault that is no other
  /// finding's counts if it is of the same kind.
  bool recognise(Finding& finding, const std::vector<Causes::Seen>& seen) {
    auto own = std::ranges::find(seen, finding.fault, [](const auto& one) { return one.symptom->name; });
    if (own == seen.end()) {
      own = std::ranges::find_if(seen, [&](const Causes::Seen& one) {
        return one.symptom->fault.kind == finding.kind &&
               std::ranges::count(all_.findings, one.symptom->name, &Finding::fault) == 0;
      });
    }
    if (own == seen.end()) return false;
    finding.set_shown(true);
    describe(*own->symptom->bench, own->symptom->fault, finding);
    if (finding.verdict == Blame::kUnclear && finding.status == Status::kOpen && !own->cause->reported) {
      const auto better = hear_all(*own->cause, own->symptom);
      if (better && better->finding.verdict == Blame::kBug) renew(finding, *better);
    }
    own->cause->reported = true;
    shown_.emplace_back(finding.id, own->cause);
    return true;
  }

  /// One verdict serves all symptoms, but that a harness is blamed says nothing of the next.
  std::optional<Hearing> hear_all(Cause& cause, const Symptom* heard_before = nullptr) {
    if (!pool_) pool_ = seeds::load_pool(layout_);
    std::optional<Hearing> best;
    Strings heard;
    if (heard_before != nullptr) heard.push_back(heard_before->name + heard_before->bench->code);
    for (Symptom& symptom : cause.symptoms) {
      const std::string key = symptom.name + symptom.bench->code;
      if (contains(cause.at_fault, symptom.bench) || contains(heard, key) || heard.size() == kMostHearings)
        continue;
      Hearing hearing = hear(symptom, *pool_);
      if (hearing.finding.verdict == Blame::kHarness) {
        cause.at_fault.push_back(symptom.bench);
        if (!symptom.bench->earlier)
          blamed_.push_back(write_up(hearing, file_, fingerprint(symptom.name + symptom.bench->id())));
        continue;
      }
      heard.push_back(key);
      const bool clear = hearing.finding.verdict != Blame::kUnclear;
      if (clear || !best) {
        symptom.kept = true;
        best = std::move(hearing);
      }
      if (clear) break;
    }
    cause.reported = best.has_value();
    return best;
  }

  void renew(Finding& finding, const Hearing& hearing) {
    exhibit_of(file_, finding.id).make_way();
    Finding renewed = write_up(hearing, file_, finding.id);
    renewed.status = finding.status;
    renewed.reason = finding.reason;
    renewed.set_shown(true);
    finding = renewed;
  }

  /// Counts the cause's inputs, and keeps one of each symptom that the finding has none for.
  void gather(Finding& finding, const Cause& cause) const {
    const Exhibit exhibit = exhibit_of(file_, finding.id);
    const auto key_of = [](const Symptom& symptom) { return fingerprint(symptom.name + symptom.place); };
    Strings covered;
    for (const Symptom& symptom : cause.symptoms) {
      if (symptom.kept) covered.push_back(key_of(symptom));
    }
    int count = 0;
    for (const Symptom& symptom : cause.symptoms) {
      if (contains(cause.at_fault, symptom.bench)) continue;
      count += symptom.count;
      add_once(finding.harnesses, symptom.bench->id());
      if (contains(covered, key_of(symptom)) || exhibit.others().size() >= kMostOtherExhibits) continue;
      covered.push_back(key_of(symptom));
      exhibit.also(covered.back())
          .keep(symptom.fault.input, symptom.bench->code, symptom.bench->target.description());
    }
    finding.count = std::max(finding.count, count);
  }

  const project::Layout& layout_;
  Path file_;
  Findings all_;
  std::list<Bench> benches_;
  Causes causes_;
  std::optional<seeds::Pool> pool_;
  /// The id of each finding that shows now, with its cause.
  std::vector<std::pair<std::string, const Cause*>> shown_;
  std::vector<Finding> blamed_;
  Strings overturned_;
};

}  // namespace

Findings examine(const project::Layout& layout, const std::vector<Case>& cases, const Path& file,
                 const std::vector<trial::Sighting>& sightings) {
  const Path place = fs::weakly_canonical(fs::absolute(file));
  const bool is_ledger = place == layout.findings();
  if (!is_ledger) fs::remove(place);
  Docket docket(layout, place, is_ledger ? load_ledger(layout) : Findings());
  for (const Case& one : cases) docket.observe(one);
  docket.reopen_verdicts_on_harnesses();
  docket.replay_stored();
  docket.report_new_causes();
  for (const trial::Sighting& sighting : sightings) {
    docket.observe(sighting);
    docket.report_new_causes();
  }
  return docket.close();
}

}  // namespace lorimer::triage

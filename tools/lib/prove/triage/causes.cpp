#include "prove/triage/causes.h"

#include "prove/trial/sightings.h"

namespace lorimer::triage {
namespace {

using trial::Fault;

/// Each costs the whole time limit, and few say anything new.
constexpr int kMostStallsReplayed = 10;

// Other faults end in a line that all share, such as a project's own free() or abort().
std::string place_of(Bench& bench, const Fault& fault) {
  const trial::Frames frames = bench.probe.symbols().project_frames(fault.stack);
  if (frames.empty() || frames[0].line == 0 || (fault.access_size == 0 && fault.kind != "SEGV")) return "";
  return fmt::format("{}:{}", frames[0].file, frames[0].line);
}

}  // namespace

bool Cause::shows(const std::string& name) const {
  return std::ranges::count(symptoms, name, &Symptom::name) > 0;
}

std::vector<Causes::Seen> Causes::sort_in(Bench& bench, const std::vector<Fault>& faults) {
  std::vector<const Fault*> all;
  all.reserve(faults.size());
  for (const Fault& fault : faults) all.push_back(&fault);
  bench.probe.symbols().learn(all);

  std::vector<Seen> seen;
  for (const Fault& fault : faults) {
    const std::string name = trial::fault_name(bench.probe, fault);
    const std::string place = place_of(bench, fault);
    auto cause = std::ranges::find_if(causes_, [&](const Cause& one) { return one.shows(name); });
    if (cause == causes_.end() && !place.empty()) {
      cause = std::ranges::find_if(causes_, [&](const Cause& one) {
        return std::ranges::count(one.symptoms, place, &Symptom::place) > 0;
      });
    }
    if (cause == causes_.end()) cause = causes_.emplace(cause);
    std::list<Symptom>& symptoms = cause->symptoms;
    auto symptom = std::ranges::find_if(symptoms, [&](const Symptom& one) {
      return one.bench == &bench && one.name == name && one.place == place;
    });
    if (symptom == symptoms.end()) symptom = symptoms.insert(symptom, {&bench, fault, name, place});
    ++symptom->count;
    seen.push_back({&*cause, &*symptom});
  }
  return seen;
}

std::vector<Causes::Seen> Causes::observe(Bench& bench, const std::string& input) {
  return sort_in(bench, bench.faults_of(input));
}

Causes::Unexplained Causes::observe_all(Bench& bench, std::vector<Path> inputs) {
  std::ranges::sort(inputs, {}, [](const Path& input) { return std::pair(fs::file_size(input), input); });
  std::vector<Fault> faults;
  Unexplained rest;
  int stalls = 0;
  for (const Path& input : inputs) {
    const bool known_slow =
        has_text(input.filename().string(), "timeout") || input.parent_path().filename() == "hangs";
    if (known_slow && ++stalls > kMostStallsReplayed) {
      rest.waiting.push_back(input);
      continue;
    }
    const std::vector<Fault> found = bench.faults_of(read_file(input));
    found.empty() ? rest.harmless.push_back(input) : append(faults, found);
  }
  sort_in(bench, faults);
  return rest;
}

}  // namespace lorimer::triage

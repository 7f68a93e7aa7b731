// `make field`: generation on plain folders, measured against reference directories.
#pragma once

#include "measure/field/generation.h"
#include "measure/field/side.h"
#include "measure/field/subjects.h"

namespace lorimer::field {

struct Request {
  Path workdir;
  /// Empty to take Debian's packages.
  Path sources;
  Allowance allowance;
  bool without_clients = false;
  bool only_references = false;
  /// Nothing is fuzzed, and the harnesses' trials tell what they reach.
  bool only_generation = false;
  /// Forget what is stored.
  bool generate_again = false;
  bool measure_references_again = false;

  /// Holds the sides and the results.
  Path home() const { return workdir / "field"; }
};

struct Row {
  std::string name;
  std::string project;
  /// Why the library could not be tried, or its crashes not be judged.
  std::string failure;
  Generation generation;
  Side generated;
  Side reference;
  /// Null where the reference reached nothing, or was measured alone.
  std::optional<double> ratio;
  /// The three that follow are null without it.
  std::string deep;
  std::optional<bool> entered;
  std::optional<bool> reference_entered;
  /// The outcome is "deep" just if `deep` was entered.
  std::optional<bool> agrees;
  /// The generated side's distinct crashes, by verdict.
  std::map<std::string, int> crashes;
  /// The largest functions that only the reference enters.
  std::vector<coverage::Extent> missed;
  LORIMER_FIELDS(name, project, failure, generation, generated, reference, ratio, deep, entered,
                 reference_entered, agrees, crashes, missed)
};

/// field.json.
struct Field {
  double seconds = 0;
  bool without_clients = false;
  std::vector<Row> projects;
  /// Of the ratios, so 0 if a library got no harness.
  std::optional<double> geometric_mean;
  /// Of the ratios above 0.
  std::optional<double> geometric_mean_with_harness;
  LORIMER_FIELDS(seconds, without_clients, projects, geometric_mean, geometric_mean_with_harness)
};

/// A library that fails gets its row, and the next one starts.
Field measure_field(const std::vector<Subject>& subjects, const Request& request);

}  // namespace lorimer::field

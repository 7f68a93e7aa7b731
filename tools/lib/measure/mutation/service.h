// Mutation for the trials of a batch: a model made ready once, and servers that live as long as one trial.
#pragma once

#include <memory>

#include "base/process.h"
#include "measure/mutation/figures.h"
#include "prove/harness/description.h"
#include "write/model/profile.h"

namespace lorimer::model {
class LocalServer;
}

namespace lorimer::mutation {

class Server;

/// Where a project's trials get their mutations. It holds no key, so a batch stores it.
struct Source {
  /// The model's name, for the report.
  std::string model;
  /// A server of the user's; or else the command of one that each trial starts for itself.
  std::optional<model::Profile> profile;
  Strings local_command;
  Path adapter;
  /// The folders whose runs supplied the adapter's training pairs.
  Strings trained_on;
  LORIMER_FIELDS(model, profile, local_command, adapter, trained_on)

  /// The model then needs a core beside the fuzzer's.
  bool is_local() const { return !profile; }
  bool tuned() const { return !adapter.empty(); }
};

/// Probes the server that the user chose; if there is none, gets the local model ready. Throws with the
/// cause. `base_model` and `adapter` may be empty.
Source prepare_source(const model::Choice& choice, const std::string& base_model, const Path& adapter);

class Service {
 public:
  /// The figures and the local model's log go into `folder`. A resumed trial adds to them.
  Service(const Source& source, const Path& folder);
  /// Serves makers instead of a model: their C files, by the names of their targets.
  Service(const std::map<std::string, Path>& makers, const Path& folder, long seed);
  ~Service();

  /// Where `load_figures` finds them, even if the trial was killed.
  static Path figures_file(const Path& folder) { return folder / "mutation.json"; }

  /// To add to that of afl-fuzz.
  Environment environment(const std::string& target, const harness::Description& harness) const;
  /// A sandbox around afl-fuzz must leave this writable.
  const Path& socket_folder() const { return socket_folder_.path(); }
  /// Ends the servers. Call it after afl-fuzz has ended, so that its last finds are counted.
  Figures finish();

 private:
  Path figures_file_;
  std::map<std::string, Path> makers_;
  Scratch socket_folder_;
  std::unique_ptr<model::LocalServer> local_model_;
  std::unique_ptr<Server> server_;
};

}  // namespace lorimer::mutation

// A llama.cpp server of one's own, for a job that must not depend on `make llm-server`.
#pragma once

#include "base/process.h"
#include "write/model/profile.h"

namespace lorimer::model {

/// Installs, downloads and converts what is missing, and gives the server's command. An empty `base` means
/// the adapter's, or else the default model.
Strings prepare_local_model(const std::string& base, const Path& adapter);

/// The model's name, as the server of that command gives it.
std::string local_model_name(const Strings& command);

/// Computes on one thread, listens on a free port of loopback, and ends with this object.
class LocalServer {
 public:
  /// Returns once the model is loaded.
  LocalServer(const Strings& command, const Path& log);

  const Profile& profile() const { return profile_; }
  /// Ends the server, and gives the CPU-seconds that it used.
  double stop();

 private:
  int port_;
  Process process_;
  Profile profile_;
};

}  // namespace lorimer::model

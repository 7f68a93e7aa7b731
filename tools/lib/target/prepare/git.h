#pragma once

#include "base/files.h"

namespace lorimer::prepare {

/// A URL, user@host:path, or the folder of a bare repository.
bool is_git_address(const std::string& source);

/// The address as it may be published: without a password or token.
std::string without_credentials(const std::string& address);

/// The address at which anyone could clone the repository: https in the place of ssh, and for one on this
/// machine, that of its own origin. Empty if there is none.
std::string public_address(const std::string& address);

/// Leaves the files of `revision` (the head, if empty) in `destination`, and returns its commit.
std::string clone(const std::string& address, const std::string& revision, const Path& destination);

/// All empty for a folder whose files git does not track.
struct Checkout {
  std::string commit;
  bool modified = false;
  std::string remote;
  /// The folder's place in the repository.
  std::string subfolder;
};

Checkout inspect_checkout(const Path& folder);

}  // namespace lorimer::prepare

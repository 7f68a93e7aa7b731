// The few projects whose history is not in git.
#pragma once

#include "base/files.h"

namespace lorimer::prepare {

/// By the customary names of Mercurial's servers and their folders, or by a local repository's files.
bool is_mercurial_address(const std::string& address);

/// As clone() does for git. Installs Mercurial if it is missing.
std::string clone_mercurial(const std::string& address, const std::string& revision, const Path& destination);

}  // namespace lorimer::prepare

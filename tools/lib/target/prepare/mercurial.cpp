#include "target/prepare/mercurial.h"

#include "base/error.h"
#include "base/process.h"
#include "target/prepare/debian.h"
#include "target/prepare/git.h"

namespace lorimer::prepare {

bool is_mercurial_address(const std::string& address) {
  if (address.starts_with("file://"))
    return fs::is_directory(Path(address.substr(address.find("//") + 2)) / ".hg");
  return !address.ends_with(".git") && (has_text(address, "://hg.") || has_text(address, "/hgweb/"));
}

std::string clone_mercurial(const std::string& address, const std::string& revision,
                            const Path& destination) {
  if (!find_program("hg")) install_packages({"mercurial"});
  Command hg = {.arguments = {"hg", "clone", "--quiet", "--noninteractive"},
                .environment = {{"HGPLAIN", "1"}},
                .inherit_environment = true};
  if (!revision.empty()) hg.arguments.push_back("--updaterev=" + revision);
  append(hg.arguments, {"--", address, destination});
  if (const Outcome outcome = run(hg); !outcome.ok())
    throw Error("{}: cannot clone:\n{}", without_credentials(address), last_lines(outcome.err, 10));
  hg.arguments = {"hg", "log", "--rev=.", "--template={node}"};
  hg.folder = destination;
  std::string commit = run_checked(hg).out;
  fs::remove_all(destination / ".hg");
  return commit;
}

}  // namespace lorimer::prepare

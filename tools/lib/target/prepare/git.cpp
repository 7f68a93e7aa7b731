#include "target/prepare/git.h"

#include "base/error.h"
#include "base/process.h"
#include "base/regex.h"

namespace lorimer::prepare {
namespace {

// The user's environment holds their proxy and ssh agent. Without optional locks, git writes nothing
// into a checkout that it only reads.
Command git(const Path& folder, const Strings& arguments) {
  Command command = {.arguments = {"git"},
                     .folder = folder,
                     .environment = {{"GIT_TERMINAL_PROMPT", "0"}, {"GIT_OPTIONAL_LOCKS", "0"}},
                     .inherit_environment = true};
  append(command.arguments, arguments);
  return command;
}

std::string answer(const Path& folder, const Strings& arguments) {
  const Outcome outcome = run(git(folder, arguments));
  return outcome.ok() ? trim(outcome.out) : "";
}

bool is_local(const std::string& address) {
  return address.starts_with("file://") || address.find(':') >= address.find('/');
}

}  // namespace

bool is_git_address(const std::string& source) {
  const Path folder = source;
  if (fs::exists(folder)) return fs::exists(folder / "HEAD") && fs::is_directory(folder / "objects");
  return has_text(source, "://") || source.find(':') < source.find('/');
}

std::string without_credentials(const std::string& address) {
  if (!address.starts_with("http")) return address;
  const size_t host = address.find("://") + 3;
  const size_t at = address.rfind('@', address.find('/', host));
  return at == std::string::npos ? address : address.substr(0, host) + address.substr(at + 1);
}

std::string public_address(const std::string& address) {
  constexpr int kMostSteps = 4;
  std::string place = address;
  for (int step = 0; step < kMostSteps && is_local(place); ++step) {
    const Path folder = place.starts_with("file://") ? place.substr(place.find("//") + 2) : place;
    place = folder.is_absolute() && fs::is_directory(folder) && find_program("git")
                ? answer(folder, {"config", "--local", "remote.origin.url"})
                : "";
  }
  if (is_local(place)) return "";
  static const std::regex ssh =
      regex_of(R"((?:[a-z+]*ssh[a-z+]*://(?:[^@/]*@)?([^:/]+)(?::\d*)?/|(?:[^@/]*@)?([^:/]+):(?!//)/?)(.*))");
  std::smatch parts;
  if (!std::regex_match(place, parts, ssh)) return without_credentials(place);
  // A host with no dot is a name in the user's ssh configuration.
  const std::string host = parts.str(1) + parts.str(2);
  return has_text(host, ".") ? fmt::format("https://{}/{}", host, parts.str(3)) : "";
}

std::string clone(const std::string& address, const std::string& revision, const Path& destination) {
  Strings arguments = {"clone", "--quiet"};
  if (revision.empty()) arguments.emplace_back("--depth=1");
  append(arguments, {"--", address, destination});
  if (const Outcome outcome = run(git({}, arguments)); !outcome.ok()) {
    throw Error("{}: cannot clone:\n{}", without_credentials(address), last_lines(outcome.err, 10));
  }
  if (!revision.empty()) run_checked(git(destination, {"checkout", "--quiet", "--detach", revision, "--"}));
  // Submodules often hold only tests or documents. If the build needs one, it will say so.
  if (!run(git(destination, {"submodule", "update", "--quiet", "--init", "--recursive"})).ok()) {
    say("note: some submodules of {} could not be cloned", without_credentials(address));
  }
  std::string commit = answer(destination, {"rev-parse", "HEAD"});
  if (commit.empty()) throw Error("{}: the repository has no commit", without_credentials(address));
  fs::remove_all(destination / ".git");
  return commit;
}

Checkout inspect_checkout(const Path& folder) {
  if (!find_program("git") || answer(folder, {"ls-files"}).empty()) return {};
  std::string subfolder = answer(folder, {"rev-parse", "--show-prefix"});
  if (!subfolder.empty()) subfolder.pop_back();
  return {.commit = answer(folder, {"rev-parse", "HEAD"}),
          .modified = !answer(folder, {"status", "--porcelain", "--untracked-files=no", "."}).empty(),
          .remote = without_credentials(answer(folder, {"config", "remote.origin.url"})),
          .subfolder = subfolder};
}

}  // namespace lorimer::prepare

#include "base/sandbox.h"

namespace lorimer {
namespace {

// As the first process of its namespace the command is waited for directly, so its CPU time is known.
Strings confinement() {
  return split(
      "bwrap --unshare-all --as-pid-1 --die-with-parent --cap-drop ALL --ro-bind / / --dev /dev "
      "--proc /proc");
}

std::optional<std::string> probe() {
  const char* const setting = std::getenv("LORIMER_SANDBOX");
  if (setting != nullptr && std::string_view(setting) == "off") return "SANDBOX=off was given";
  if (!find_program("bwrap")) return "bubblewrap is not installed";
  Strings arguments = confinement();
  arguments.emplace_back("true");
  const Outcome outcome = run({.arguments = arguments});
  if (outcome.ok()) return std::nullopt;
  return "bubblewrap cannot start: " + trim(outcome.err);
}

}  // namespace

const std::optional<std::string>& why_no_sandbox() {
  static const std::optional<std::string> reason = probe();
  return reason;
}

Command sandboxed(Command command, const std::vector<Path>& writable) {
  const Path home = fs::canonical(writable.at(0));
  command.environment.emplace("HOME", home);
  command.environment.emplace("TMPDIR", home);
  if (command.folder.empty()) command.folder = home;
  if (why_no_sandbox()) return command;

  Strings arguments = confinement();
  for (const Path& folder : writable) {
    const Path real = fs::canonical(folder);
    append(arguments, {"--bind", real, real});
  }
  append(arguments, {"--chdir", fs::canonical(command.folder), "--"});
  append(arguments, command.arguments);
  command.arguments = std::move(arguments);
  return command;
}

}  // namespace lorimer

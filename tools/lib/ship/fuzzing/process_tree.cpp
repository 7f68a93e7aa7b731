#include "ship/fuzzing/process_tree.h"

#include <unistd.h>

#include <array>
#include <fstream>
#include <map>

#include "base/files.h"
#include "base/text.h"

namespace lorimer::fuzzing {
namespace {

struct Usage {
  pid_t id = 0;
  long ticks = 0;
};

/// Every process, by its parent.
std::multimap<pid_t, Usage> all_processes() {
  // Counted from the first field after the command's name; see proc(5).
  constexpr size_t kParent = 1;
  constexpr std::array<size_t, 4> kTimes = {11, 12, 13, 14};
  std::multimap<pid_t, Usage> processes;
  for (const auto& entry : fs::directory_iterator("/proc")) {
    Usage usage = {.id = std::atoi(entry.path().filename().c_str())};
    std::string line;
    if (usage.id == 0 || !std::getline(std::ifstream(entry.path() / "stat"), line, '\0')) continue;
    const Strings fields = split(line.substr(line.rfind(')') + 1));
    for (const size_t field : kTimes) usage.ticks += std::stol(fields.at(field));
    processes.emplace(std::stoi(fields.at(kParent)), usage);
  }
  return processes;
}

}  // namespace

ProcessTree process_tree(pid_t root) {
  const std::multimap<pid_t, Usage> processes = all_processes();
  std::vector<Usage> members;
  for (const auto& [parent, usage] : processes) {
    if (usage.id == root) members.push_back(usage);
  }
  ProcessTree tree;
  for (size_t next = 0; next < members.size(); ++next) {
    const Usage member = members[next];
    tree.members.push_back(member.id);
    tree.cpu_seconds += static_cast<double>(member.ticks) / static_cast<double>(sysconf(_SC_CLK_TCK));
    const auto [first, last] = processes.equal_range(member.id);
    for (auto child = first; child != last; ++child) members.push_back(child->second);
  }
  return tree;
}

}  // namespace lorimer::fuzzing

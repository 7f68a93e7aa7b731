#include "measure/slurm/site.h"

#include <pwd.h>
#include <unistd.h>

#include <cmath>

#include "base/process.h"
#include "base/regex.h"

namespace lorimer::slurm {
namespace {

/// A node that declares less has not been told its memory: Slurm then takes it for 1 MB.
constexpr long kLeastDeclaredMegabytes = 1024;

/// What follows "key=" or "key = " in scontrol's output.
std::string value_of(const std::string& text, const std::string& key) {
  std::smatch match;
  return std::regex_search(text, match, regex_of("\\b" + key + " *= *([^\\s,]+)")) ? match.str(1) : "";
}

/// 0 if it is absent or UNLIMITED.
long number_of(const std::string& text, const std::string& key) {
  return std::atol(value_of(text, key).c_str());
}

std::string configuration() {
  return ask({"scontrol", "show", "config"});
}

/// Seconds in "[days-]hours:minutes:seconds" or "minutes:seconds". Anything else is no limit.
double parse_time_limit(const std::string& text) {
  if (!std::regex_match(text, regex_of(R"(\d+([-:]\d+){1,3})"))) return INFINITY;
  constexpr std::array kUnits = {1, 60, 3600, 86400};
  const Strings fields = split(text, "-:");
  double seconds = 0;
  for (size_t index = 0; index < fields.size(); ++index) {
    seconds += std::stod(fields[fields.size() - 1 - index]) * kUnits.at(index);
  }
  return seconds;
}

/// scontrol's line for each of the named partitions, or for the default one.
Strings partitions_named(const std::string& names) {
  const Strings wanted = split(names, ",");
  Strings known;
  Strings chosen;
  for (const std::string& line : split(ask({"scontrol", "--all", "--oneliner", "show", "partition"}), "\n")) {
    known.push_back(value_of(line, "PartitionName"));
    if (wanted.empty() ? value_of(line, "Default") == "YES" : contains(wanted, known.back()))
      chosen.push_back(line);
  }
  if (!chosen.empty()) return chosen;
  throw Error("this cluster has no {}; its partitions are: {}",
              wanted.empty() ? "default partition" : "partition " + names, join(known, ", "));
}

/// The rows of the accounting database. None where there is none, or it is closed to users.
std::vector<Strings> accounting_rows(const Strings& query) {
  Command command = {.arguments = {"sacctmgr", "--noheader", "--parsable2", "show"},
                     .inherit_environment = true};
  append(command.arguments, query);
  if (!find_program("sacctmgr")) return {};
  const Outcome outcome = run(command);
  std::vector<Strings> rows;
  for (const std::string& line : split(outcome.ok() ? outcome.out : "", "\n"))
    rows.push_back(lines_of(replace_all(line, "|", "\n") + "\n"));
  return rows;
}

/// Where several associations may apply the strictest counts: a job that is too short only requeues itself.
double accounting_limit(const Resources& resources, Strings qualities) {
  const passwd* const user = getpwuid(getuid());
  if (user == nullptr) return INFINITY;
  Strings query = {"associations", fmt::format("users={}", user->pw_name),
                   "clusters=" + value_of(configuration(), "ClusterName"), "format=MaxWall,DefaultQOS,QOS"};
  if (!resources.account.empty()) query.push_back("accounts=" + resources.account);
  const char* const asked = std::getenv("SBATCH_QOS");
  double least = INFINITY;
  for (Strings& row : accounting_rows(query)) {
    row.resize(3);
    least = std::min(least, parse_time_limit(row[0]));
    const std::string usual = split(row[2], ",").size() == 1 ? row[2] : "normal";
    qualities.push_back(asked != nullptr ? asked : row[1].empty() ? usual : row[1]);
  }
  for (Strings& row : accounting_rows({"qos", "format=Name,MaxWall"})) {
    row.resize(2);
    if (contains(qualities, row[0])) least = std::min(least, parse_time_limit(row[1]));
  }
  return least;
}

/// 0 if `text` sets no default, which gives a job all of a node's memory.
long default_megabytes(const std::string& text, int cores) {
  return std::max(number_of(text, "DefMemPerNode"), cores * number_of(text, "DefMemPerCPU"));
}

}  // namespace

std::string ask(const Strings& arguments) {
  if (!find_program(arguments.front())) {
    throw Error("{} is not on PATH: the Slurm executor needs a cluster's submit host", arguments.front());
  }
  // Slurm's commands read their configuration from the environment, and jobs inherit it.
  return run_checked({.arguments = arguments, .inherit_environment = true}).out;
}

size_t most_array_tasks() {
  const std::string settings = configuration();
  const long size = number_of(settings, "MaxArraySize");
  if (size == 0) throw Error("this cluster allows no job arrays (MaxArraySize is 0)");
  const long tasks = number_of(settings, "max_array_tasks");
  return tasks > 0 ? std::min(size, tasks) : size;
}

double most_seconds(const Resources& resources) {
  double least = INFINITY;
  Strings qualities;
  for (const std::string& partition : partitions_named(resources.partition)) {
    least = std::min(least, parse_time_limit(value_of(partition, "MaxTime")));
    qualities.push_back(value_of(partition, "QoS"));
  }
  return std::min(least, accounting_limit(resources, qualities));
}

std::optional<long> megabytes_to_ask(const Resources& resources, int cores, long needed) {
  const long of_cluster = default_megabytes(configuration(), cores);
  for (const std::string& partition : partitions_named(resources.partition)) {
    const long own = default_megabytes(partition, cores);
    const long given = own > 0 ? own : of_cluster;
    if (given == 0 || given >= needed) continue;
    long largest = 0;
    for (const std::string& node : split(ask({"sinfo", "--exact", "--noheader", "--format=%m",
                                              "--partition=" + value_of(partition, "PartitionName")})))
      largest = std::max(largest, std::atol(node.c_str()));
    if (const long most = number_of(partition, "MaxMemPerNode"); most > 0) largest = std::min(largest, most);
    if (largest >= kLeastDeclaredMegabytes) return std::min(needed, largest);
  }
  return std::nullopt;
}

}  // namespace lorimer::slurm

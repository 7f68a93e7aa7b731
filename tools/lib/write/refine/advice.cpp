#include "write/refine/advice.h"

#include "base/json.h"
#include "base/template.h"

namespace lorimer::refine {
namespace {

constexpr size_t kUnreachedShown = 30;

}  // namespace

std::vector<stages::Alternative> ask_for_changes(const model::Client& client, const facts::Facts& facts,
                                                 const Prospects& prospects, long attempt) {
  if (prospects.changes.empty() || prospects.unreached.empty()) return {};
  std::vector<coverage::Extent> largest = prospects.unreached;
  largest.resize(std::min(largest.size(), kUnreachedShown));
  model::Request request = {.stage = "refine",
                            .sections = {{render("configs/prompts/refine.md", {{"unreached", largest}})}},
                            .attempt = attempt};
  for (const auto& [change, promise] : prospects.changes)
    request.sections.push_back(
        {fmt::format("{}  // {}", change.text(), facts.find(change.function)->signature()), promise});

  Strings orders;
  for (const std::string& line : lines_of(client.ask(request).text))
    orders.push_back(join(split(line.substr(0, line.find("//")), " \t`*"), " "));
  std::vector<stages::Alternative> chosen;
  for (const auto& [change, promise] : prospects.changes) {
    if (contains(orders, change.text()) || contains(orders, "- " + change.text()))
      chosen.push_back({change.change, change.function, "the model proposed it"});
  }
  return chosen;
}

}  // namespace lorimer::refine

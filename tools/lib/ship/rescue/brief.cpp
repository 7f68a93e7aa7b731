#include "ship/rescue/brief.h"

#include <numeric>

#include "base/hex.h"
#include "base/json.h"
#include "base/template.h"
#include "prove/maker/runtime/protocol.h"
#include "prove/seeds/pool.h"
#include "ship/report/unreached.h"
#include "ship/rescue/excerpts.h"

namespace lorimer::rescue {
namespace {

constexpr size_t kCallsShown = 40;
constexpr size_t kSamplesShown = 5;
constexpr size_t kBytesShown = 48;
constexpr size_t kUnreachedShown = 10;
/// Above any excerpt.
constexpr int kEvidence = 1;

std::string text_of(const traces::Value& value) {
  using traces::Kind;
  if (value.kind == Kind::kNumber) return std::to_string(value.number);
  if (value.kind == Kind::kNull) return "NULL";
  if (value.kind == Kind::kFunction) return "a function";
  if (!value.is_pointer()) return "_";
  if (!value.global.empty()) return value.global;
  if (!value.text.empty()) return json_text(value.text, -1);
  return fmt::format("p{}{}{}", value.identity,
                     value.extent > 0 ? fmt::format("[{} bytes]", value.extent) : "",
                     value.document.empty() ? "" : " holding a document");
}

/// The stretch round the first call of the aim, in the run that calls most different functions.
std::string trace_text(const report::Work& work, const Aim& aim) {
  const auto is_aim = [&](const traces::Call& call) { return contains(aim.functions, call.function); };
  const auto best = std::ranges::max_element(work.traces.traces, {}, [&](const traces::Trace& trace) {
    std::set<std::string> functions;
    for (const traces::Call& call : trace.calls) functions.insert(call.function);
    return std::tuple(std::ranges::any_of(trace.calls, is_aim), !trace.failed, functions.size());
  });
  if (best == work.traces.traces.end() || std::ranges::none_of(best->calls, is_aim)) return "";
  const size_t at = std::ranges::find_if(best->calls, is_aim) - best->calls.begin();
  const size_t first = at - std::min(at, kCallsShown / 2);
  std::string text = fmt::format("Calls that {} really made; pN is one pointer throughout:\n", best->client);
  for (size_t index = first; index < std::min(best->calls.size(), first + kCallsShown); ++index) {
    const traces::Call& call = best->calls[index];
    Strings arguments;
    for (const traces::Value& argument : call.arguments) arguments.push_back(text_of(argument));
    text += fmt::format("    {}({}) -> {}\n", call.function, join(arguments, ", "), text_of(call.result));
  }
  return text;
}

std::string samples_text(const project::Layout& layout) {
  seeds::Pool pool = seeds::load_pool(layout);
  std::erase_if(pool, [](const seeds::Candidate& one) {
    return one.kind != seeds::Kind::kSample && one.kind != seeds::Kind::kRecorded;
  });
  if (pool.empty()) return "The project has no sample files.";
  std::string text = fmt::format(
      "The trial has {} sample files and recorded documents. Some, with their first bytes:\n", pool.size());
  for (size_t index = 0; index < pool.size(); index += (pool.size() + kSamplesShown - 1) / kSamplesShown) {
    const std::string start = pool[index].bytes.substr(0, kBytesShown);
    text += fmt::format("    {} ({} bytes): {}\n", pool[index].origin, pool[index].bytes.size(),
                        is_text(start) ? json_text(start, -1) : to_hex({start})[0]);
  }
  return text;
}

Strings called_by(const report::TripletWork& one) {
  Strings names;
  for (const harness::Call& call : one.description.calls) add_once(names, call.function);
  names.resize(std::min(names.size(), kCallsShown));
  return names;
}

std::string task_text(const report::Work& work, const contracts::Api& api, const Aim& aim) {
  Json values = {{"project", api.project.name},
                 {"headers", join(api.project.headers, ", ")},
                 {"entry", aim.entry},
                 {"obstacle", aim.obstacle},
                 {"tried", join(aim.tried, "; ")},
                 {"nearest", aim.nearest},
                 {"cxx", api.project.is_cxx()},
                 {"exceptions", api.facts.cxx ? join(api.facts.cxx->exceptions, ", ") : ""},
                 {"application", api.project.application},
                 {"capacity", int{kMakerCapacity}}};
  for (const std::string& name : aim.functions) {
    if (const facts::Function* function = api.facts.find(name))
      values["signatures"].push_back(function->signature());
  }
  for (const report::TripletWork& one : work.triplets) {
    if (one.fate != report::Fate::kEmitted) continue;
    values["harnesses"].push_back(fmt::format(
        "`{}` gives the input to {}, accepts {} seeds and reaches {} branches. It calls: {}", one.triplet.id,
        one.triplet.isf, one.accepted_seeds, one.branches, join(called_by(one), ", ")));
  }
  for (const report::Unreached& one : report::largest_unreached(work)) {
    if (values["unreached"].size() < kUnreachedShown)
      values["unreached"].push_back(
          fmt::format("{} ({} branches): {}", one.function, one.branches, one.cause));
  }
  return render("configs/prompts/whole.md", values);
}

/// The most relevant, in their order.
std::vector<model::Section> within(const std::vector<model::Section>& sections, long tokens) {
  std::vector<size_t> order(sections.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](size_t index) { return sections[index].priority; });
  std::set<size_t> taken;
  for (const size_t index : order) {
    const long cost = model::estimate_tokens(sections[index].text);
    if (cost == 0) continue;
    if (cost > tokens && sections[index].priority != model::Section::kEssential) continue;
    tokens -= cost;
    taken.insert(index);
  }
  std::vector<model::Section> kept;
  kept.reserve(taken.size());
  for (const size_t index : taken) kept.push_back(sections[index]);
  return kept;
}

}  // namespace

std::vector<model::Section> brief_for(const report::Work& work, const contracts::Api& api, const Aim& aim,
                                      long tokens) {
  std::vector<model::Section> sections = excerpts_for(work, api, aim);
  sections.push_back({trace_text(work, aim), kEvidence});
  sections.push_back({samples_text(work.layout), kEvidence});
  sections.push_back({task_text(work, api, aim)});
  return within(sections, tokens);
}

std::string brief_for_agent(const project::Layout& layout, const std::string& function, long effort) {
  const contracts::Api api(layout);
  const report::Work work = present_work(layout);
  const std::vector<Aim> aims = aims_of(work, api.graph);
  Aim aim = aims.empty() ? aim_at_more_code(work, api.graph) : aims.front();
  if (!function.empty()) {
    if (api.facts.find(function) == nullptr)
      throw UsageError("{} is no public function of the project", function);
    const auto known = std::ranges::find(aims, function, &Aim::entry);
    aim = known != aims.end() ? *known
                              : Aim{.entry = function, .functions = {function}, .nearest = aim.nearest};
  }
  Strings texts;
  for (const model::Section& section : brief_for(work, api, aim, kTokensOfABrief * std::max(effort, 1L)))
    texts.push_back(trim(section.text));
  texts.push_back(
      render("configs/prompts/agent.md",
             {{"project", api.project.name}, {"nearest", aim.nearest}, {"cxx", api.project.is_cxx()}}));
  return join(texts, "\n\n");
}

}  // namespace lorimer::rescue

#include "learn/contracts/usage.h"

#include "learn/contracts/complaints.h"

namespace lorimer::contracts {
namespace {

template <class Map>
const typename Map::mapped_type& at(const Map& map, const typename Map::key_type& key) {
  static const typename Map::mapped_type none = {};
  const auto found = map.find(key);
  return found == map.end() ? none : found->second;
}

traces::Call through(const facts::Function& macro, const traces::Call& call) {
  traces::Call seen = {.function = macro.name, .result = call.result, .site = call.site};
  for (const size_t position : macro.forwarded)
    seen.arguments.push_back(position < call.arguments.size() ? call.arguments[position] : traces::Value());
  return seen;
}

}  // namespace

std::vector<int> Episode::objects() const {
  std::vector<int> all = arguments;
  all.push_back(result);
  std::erase(all, 0);
  return all;
}

const traces::Value* part_of(const std::vector<traces::Value>& parts, const std::string& name) {
  const auto found = std::ranges::find(parts, name, &traces::Value::name);
  return found == parts.end() ? nullptr : &*found;
}

Usage::Usage(const facts::Facts& facts, const traces::Traces& traces)
    : complaints_(kinds_of_complaint(facts)) {
  for (const facts::Client& client : facts.clients) {
    for (const facts::ClientCall& call : client.calls) sites_[call.function].push_back(&call);
  }
  std::vector<const traces::Trace*> all;
  for (const std::vector<traces::Trace>* list : {&traces.traces, &traces.callbacks}) {
    for (const traces::Trace& trace : *list) all.push_back(&trace);
  }
  // A client that failed was often a tool that had been given the wrong file.
  std::ranges::stable_sort(all, {}, &traces::Trace::failed);
  for (const traces::Trace* trace : all) {
    for (const traces::Call& call : trace->calls) calls_[call.function].push_back(call);
  }
  for (const facts::Function& macro : facts.functions) {
    if (macro.form != facts::Form::kMacro || sites(macro.name).empty()) continue;
    for (const traces::Call& call : calls(macro.target)) calls_[macro.name].push_back(through(macro, call));
    if (!sites(macro.target).empty()) continue;
    const facts::Function*& spelling = spelling_[macro.target];
    if (spelling == nullptr || sites(macro.name).size() > sites(spelling->name).size()) spelling = &macro;
  }
  Tally told;
  for (const traces::Trace* trace : all) add_trace(facts, *trace, told);
  recorded_ = stories_.size();
  for (const facts::Client& client : facts.clients) add_client(facts, client);
  for (const Story& story : stories_) follow_objects(story);
}

int Usage::object_in(const facts::Shape& shape, const traces::Value& value) const {
  if (!is_followed(shape)) return 0;
  if (shape.pointers < 2) return value.identity;
  const traces::Value* held = part_of(value.after, "*");
  if (held == nullptr || held->identity == 0) held = part_of(value.before, "*");
  return held == nullptr ? 0 : held->identity;
}

void Usage::add_trace(const facts::Facts& facts, const traces::Trace& trace, Tally& told) {
  Story& story = stories_.emplace_back();
  for (const traces::Call& recorded : trace.calls) {
    const facts::Function* macro = at(spelling_, recorded.function);
    const facts::Function* function = macro != nullptr ? macro : facts.find(recorded.function);
    if (function == nullptr) continue;
    const traces::Call& call = calls(function->name).at(told[function->name]++);
    Episode use = {
        function->name, {}, object_in(facts.types.shape_of(function->result), call.result), call.site};
    use.recording = &call;
    for (size_t i = 0; i < std::min(call.arguments.size(), function->parameters.size()); ++i)
      use.arguments.push_back(
          object_in(facts.types.shape_of(function->parameters[i].type), call.arguments[i]));
    for (size_t i = 0; i < call.arguments.size(); ++i) {
      if (call.arguments[i].kind != traces::Kind::kLibraryHeap) use.in_place.insert(i);
    }
    story.push_back(std::move(use));
  }
}

void Usage::add_client(const facts::Facts& facts, const facts::Client& client) {
  Story& story = stories_.emplace_back();
  std::map<std::string, int> numbers;
  int count = 0;
  const auto object = [&](const facts::Type& type, const std::string& text, bool assigned) {
    const std::string name = text.substr(std::min(text.find_first_not_of("&* "), text.size()));
    if (!is_followed(facts.types.shape_of(type)) || name.empty() || name == "NULL" || name == "0") return 0;
    int& number = numbers[name];
    return number = number == 0 || assigned ? ++count : number;
  };
  Story loop;
  for (const facts::ClientCall& call : client.calls) {
    const facts::Function* function = facts.find(call.function);
    if (function == nullptr) continue;
    Episode use = {.function = call.function, .site = static_cast<int>(&call - client.calls.data())};
    for (size_t i = 0; i < std::min(call.arguments.size(), function->parameters.size()); ++i)
      use.arguments.push_back(object(function->parameters[i].type, call.arguments[i], false));
    for (size_t i = 0; i < call.arguments.size(); ++i) {
      if (call.arguments[i].starts_with('&')) use.in_place.insert(i);
    }
    use.result = object(function->result, call.target, true);
    // A second turn makes the sites recur, as they do in a trace.
    if (!call.in_loop) append(story, std::exchange(loop, {}));
    if (call.in_loop) loop.push_back(use);
    story.push_back(std::move(use));
  }
  append(story, loop);
}

void Usage::follow_objects(const Story& story) {
  std::map<int, std::pair<std::string, std::string>> first_and_last;
  std::set<std::tuple<std::string, int, int>> calls;
  for (const Episode& use : story) {
    const std::vector<int> objects = use.objects();
    if (!calls.emplace(use.function, use.site, objects.empty() ? 0 : objects[0]).second)
      repeated_.insert(use.function);
    for (size_t position = 0; position < use.arguments.size(); ++position) {
      if (use.arguments[position] == 0) continue;
      // An object from outside the story has no known maker.
      const std::string maker = use.in_place.contains(position) ? use.function : "";
      const auto [life, fresh] = first_and_last.try_emplace(use.arguments[position], maker, "");
      if (life->second.first.empty()) continue;
      if (fresh || life->second.first != use.function) novelty_[{use.function, position}] += fresh ? 1 : -1;
      if (life->second.first == use.function) continue;
      ++makers_[use.function][life->second.first];
      life->second.second = use.function;
    }
    first_and_last.try_emplace(use.result, use.function, "");
  }
  for (const auto& [object, life] : first_and_last) {
    if (!life.second.empty()) ++enders_[life.first][life.second];
  }
}

const std::vector<traces::Call>& Usage::calls(const std::string& function) const {
  return at(calls_, function);
}

const std::vector<const facts::ClientCall*>& Usage::sites(const std::string& function) const {
  return at(sites_, function);
}

bool Usage::is_used(const std::string& function) const {
  return !calls(function).empty() || !sites(function).empty();
}

bool Usage::introduces(const std::string& function, size_t position) const {
  return at(novelty_, {function, position}) > 0;
}

const Tally& Usage::enders(const std::string& maker) const {
  return at(enders_, maker);
}

const Tally& Usage::makers(const std::string& function) const {
  return at(makers_, function);
}

}  // namespace lorimer::contracts

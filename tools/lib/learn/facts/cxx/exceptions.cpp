#include "learn/facts/cxx/exceptions.h"

#include "learn/facts/cxx/bodies.h"

namespace lorimer::facts::cxx {
namespace {

/// Thrown on purpose, these speak of the data. The others speak of a fault in the program.
constexpr std::string_view kRefusals =
    "std::runtime_error std::range_error std::overflow_error std::underflow_error std::invalid_argument "
    "std::domain_error";
constexpr std::string_view kRuntimeErrors = "std::range_error std::overflow_error std::underflow_error";
constexpr std::string_view kFaults = "std::out_of_range std::length_error";

/// Whether a comment that speaks of throwing names it.
bool is_documented(const std::string& name, const Strings& public_files, Originals& originals) {
  return std::ranges::any_of(public_files, [&](const std::string& file) {
    return std::ranges::any_of(originals.lines(file), [&](const std::string& line) {
      const std::string text = trim(line);
      return (text.starts_with('*') || text.starts_with('/') || text.starts_with('@')) &&
             has_text(text, name) && (has_text(lower(text), "throw") || has_text(lower(text), "exception"));
    });
  });
}

}  // namespace

Strings ordinary_exceptions(const Model& model, const Strings& public_files, Originals& originals) {
  Strings own;
  std::set<std::string> thrown;
  for (const auto& [name, known] : model.classes) {
    const Strings ancestry = model.ancestry(name);
    if (!model.thrown.contains(name) && !(known.ours && contains(ancestry, "std::exception"))) continue;
    const auto root = std::find_if(ancestry.rbegin(), ancestry.rend(),
                                   [&](const std::string& one) { return model.classes.at(one).ours; });
    const auto standard =
        std::ranges::find_if(ancestry, [](const auto& one) { return one.starts_with("std::"); });
    if (root != ancestry.rend()) {
      add_once(own, *root);
    } else if (standard != ancestry.end()) {
      thrown.insert(*standard);
    }
  }
  // The bases of a template's instance are hidden, and most likely among the others.
  const auto is_instance = [](const std::string& name) { return name.ends_with('>'); };
  if (!std::ranges::all_of(own, is_instance)) std::erase_if(own, is_instance);
  Strings standard = split(fmt::format("{} {}", kRefusals, kFaults));
  std::erase_if(standard, [&](const std::string& name) {
    return !(thrown.contains(name) && has_text(kRefusals, name)) && !model.caught.contains(name) &&
           !is_documented(name, public_files, originals);
  });
  if (contains(standard, "std::runtime_error"))
    std::erase_if(standard, [](const std::string& name) { return contains(split(kRuntimeErrors), name); });
  // A handler must come before that of its base.
  own.insert(own.end(), standard.rbegin(), standard.rend());
  return own;
}

std::set<std::string> throwers(const std::map<std::string, Code>& code) {
  std::multimap<std::string, std::string> callers;
  for (const auto& [key, node] : code) {
    for (const auto* callees : {&node.calls, &node.refers, &node.may_call}) {
      for (const std::string& callee : *callees) callers.emplace(callee, key);
    }
  }
  std::set<std::string> found;
  for (Strings waiting = {kThrow}; !waiting.empty();) {
    const auto [first, last] = callers.equal_range(waiting.back());
    waiting.pop_back();
    for (auto edge = first; edge != last; ++edge) {
      if (found.insert(edge->second).second) waiting.push_back(edge->second);
    }
  }
  return found;
}

}  // namespace lorimer::facts::cxx

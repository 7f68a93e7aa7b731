#include "write/stages/checks.h"

#include "base/regex.h"
#include "base/sandbox.h"
#include "learn/contracts/lexicon.h"
#include "learn/program/scaffolding.h"
#include "learn/program/validate.h"
#include "prove/trial/diagnostics.h"
#include "prove/trial/target.h"
#include "target/project/flags.h"
#include "write/stages/describe.h"
#include "write/stages/safety.h"

namespace lorimer::stages {
namespace {

using harness::Reason;
using trial::reject;

constexpr size_t kErrorsShown = 6;

void check_document(const Workshop& workshop, const Document& document) {
  const std::string& name = document.label.name;
  const facts::Facts& facts = workshop.api.facts;
  const facts::Function* function = facts.find(name);
  if (function == nullptr) reject(Reason::kUnknownName, name + " is not a public function", {name});
  if (function->parameters.size() != document.label.parameters.size())
    reject(Reason::kUnknownName, fmt::format("{} has {} parameters", name, function->parameters.size()),
           {name});

  Strings needed = called_names(join(document.preconditions, " "));
  for (const std::string& called : called_names(document.example)) {
    if (contracts::likeness(called, name) > 0) needed.push_back(called);
  }
  for (const graph::Slot& slot : document.label.parameters) needed.push_back(slot.releaser);
  needed.push_back(document.label.result.releaser);
  for (const std::string& other : needed) {
    const bool is_macro = std::ranges::find(facts.macros, other, &facts::Macro::name) != facts.macros.end();
    if (!other.empty() && other != "free" && facts.find(other) == nullptr && !is_macro)
      reject(Reason::kUnknownName,
             fmt::format("the document of {} names {}, which does not exist", name, other), {name});
  }
}

/// The documented function that the definition around a line is there to call.
std::string function_near(const Draft& draft, const Strings& lines, size_t line) {
  line = std::min(line, lines.size());
  while (line > 0 && !lines[line - 1].empty()) --line;
  for (; line < lines.size(); ++line) {
    for (const std::string& name : called_names(lines[line])) {
      for (const Document& document : draft.documents) {
        const graph::Label& label = document.label;
        if (!label.releases && name == label.name) return label.name;
      }
    }
  }
  return "";
}

void compile(const Workshop& workshop, const Draft& draft, const std::vector<Unit>& pieces) {
  const Scratch folder;
  Command command = {.arguments = split("clang -fsyntax-only -fno-caret-diagnostics -ferror-limit=0 "
                                        "-Werror=implicit-function-declaration -Werror=int-conversion")};
  append(command.arguments, project::base_flags());
  append(command.arguments,
         project::client_flags(workshop.api.project, workshop.layout.tree(project::Variant::kAddress)));
  const bool is_cxx = workshop.api.project.is_cxx();
  std::vector<Strings> sources;
  for (const Unit& piece : pieces) {
    const std::string& code = piece.code;
    const std::string source =
        program::scaffold({{}, workshop.api.project.headers, program::kLongestTrailer, is_cxx}, code);
    command.arguments.push_back(fmt::format("part{}.{}", sources.size(), is_cxx ? "cc" : "c"));
    write_file(folder / command.arguments.back(), source);
    sources.push_back(lines_of(source));
  }
  const Outcome outcome = trial::with_strict_pointers(run(sandboxed(command, {folder.path()})), "part");
  if (outcome.ok()) return;

  static const std::regex place = regex_of(R"(^part(\d+)\.cc?:(\d+):\d+: (.*error: .*))");
  Strings errors;
  Strings suspects;
  for (const std::string& line : lines_of(outcome.err)) {
    std::smatch match;
    if (!std::regex_match(line, match, place)) continue;
    const Strings& source = sources.at(std::stoul(match[1]));
    const size_t number = std::min<size_t>(std::stoul(match[2]), source.size()) - 1;
    if (errors.size() < kErrorsShown)
      errors.push_back(fmt::format("{}, in `{}`", match.str(3), trim(source[number])));
    const std::string name = function_near(draft, source, number);
    const Strings& functions = pieces.at(std::stoul(match[1])).functions;
    if (!name.empty() || !functions.empty()) add_once(suspects, name.empty() ? functions[0] : name);
  }
  reject(Reason::kCompileError, errors.empty() ? last_lines(outcome.err, kErrorsShown) : join(errors, "\n"),
         suspects);
}

bool calls(const Workshop& workshop, const std::string& code, const std::string& function) {
  return std::ranges::count(calls_in(workshop.api.facts, code), function, &harness::Call::function) > 0 ||
         contains(called_names(code), function);
}

/// Without a program, only this much of ownership can be seen before the trial.
void check_pairs(const Workshop& workshop, const Draft& draft) {
  const std::string& isf = draft.triplet.isf;
  if (!calls(workshop, draft.code, isf)) reject(Reason::kEntryNotRun, "it never calls " + isf, {isf});
  for (const Document& document : draft.documents) {
    const std::string& name = document.label.name;
    for (const graph::Slot* product :
         calls(workshop, draft.code, name) ? document.label.products() : std::vector<const graph::Slot*>()) {
      if (product->ownership == "owned" && !workshop.api.facts.cxx &&
          !calls(workshop, draft.code, product->releaser))
        reject(Reason::kInvalidPlan,
               fmt::format("what {} makes is never given to {}", name, product->releaser), {name});
    }
  }
}

}  // namespace

void check_documents(const Workshop& workshop, const Draft& draft) {
  for (const Document& document : draft.documents) check_document(workshop, document);
  if (draft.document(draft.triplet.isf) == nullptr)
    reject(Reason::kNoAlternative, "the way in has no document: " + join(draft.left_out, "; "));
}

void check_units(const Workshop& workshop, const Draft& draft) {
  // The rules' fragments have run, which shows more than compiling would.
  if (draft.author == harness::Author::kRules) return;
  for (const Unit& unit : draft.units) {
    try {
      check_calls(workshop, draft, unit.code);
    } catch (trial::Rejection& rejection) {
      append(rejection.failure.suspects, unit.functions);
      throw;
    }
    if (std::ranges::none_of(unit.functions,
                             [&](const std::string& name) { return calls(workshop, unit.code, name); }))
      reject(Reason::kInvalidPlan, "a snippet calls none of " + join(unit.functions, ", "), unit.functions);
  }
  compile(workshop, draft, draft.units);
}

void check_prototype(const Workshop& workshop, const Draft& draft) {
  if (draft.program) {
    const std::string breach = program::first_breach(*draft.program, workshop.api.facts);
    if (!breach.empty()) reject(Reason::kInvalidPlan, breach);
  } else {
    check_calls(workshop, draft, draft.code);
    check_pairs(workshop, draft);
  }
  // The trial tells as much of a C++ program, and which calls are to blame.
  if (!draft.program || !workshop.api.facts.cxx) compile(workshop, draft, {{.code = draft.code}});
}

void check_calls(const Workshop& workshop, const Draft& draft, const std::string& code) {
  check_safety(workshop.api, code);
  const Strings allowed = draft.triplet.functions();
  for (const std::string& name : called_names(code)) {
    const graph::Label* label = workshop.labels.find(name);
    const facts::Function* function = workshop.api.find(name);
    if (label != nullptr && function != nullptr && label->is(graph::Role::kIsf) && !label->releases &&
        !contains(allowed, name) && !contains(allowed, function->target))
      reject(Reason::kInvalidPlan, name + " is a second way in", {name});
  }
}

}  // namespace lorimer::stages

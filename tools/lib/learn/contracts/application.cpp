#include "learn/contracts/application.h"

#include "base/letters.h"
#include "learn/contracts/lexicon.h"

namespace lorimer::contracts {

Strings options_of_main(const Api& api) {
  Strings options;
  for (const int node : api.graph.reach({"main"}, CallGraph::Through::kNames)) {
    const facts::Code& code = api.graph.code(node);
    // A table for getopt_long and its kin names the options without their dashes.
    const bool in_table =
        code.branches == 0 && code.calls.empty() && has_text(lower(api.graph.key(node)), "opt");
    for (const std::string& token : code.tokens) {
      const std::string option = in_table && !token.starts_with('-') ? "--" + token : token;
      const size_t first = option.find_first_not_of('-');
      if ((first == 1 || first == 2) && std::islower(static_cast<unsigned char>(option[first])) != 0 &&
          is_plain(option, "-"))
        add_once(options, option);
    }
  }
  return options;
}

void describe_main(const Api& api, Contract& contract) {
  Expressions options = {program::null()};
  for (const std::string& option : options_of_main(api)) {
    if (says(option, "reporting") && !says(option, "negation")) options.push_back(program::text(option));
  }
  Hypothesis line = {.shape = Shape::kCommandLine,
                     .source = Source::kDeclaration,
                     .evidence = "names a file",
                     .value = one_of(options),
                     .length = api.function("main").parameters[0].name,
                     .document = true,
                     .sure = true};
  contract.openings = {{1, {{line}}}};
  line.value = program::null();
  contract.openings[0].claim.hypotheses.push_back(line);
  contract.success = {{choice({}, Source::kDeclaration, "it may also end by exit")}};
}

Strings search_variables(const Api& api) {
  Strings names;
  for (const auto& [key, code] : api.facts.code) {
    for (const std::string& token : code.calls.contains("getenv") ? code.tokens : std::set<std::string>()) {
      if (is_plain(token) && has_text(token, "_") && lower(token) != token && says(token, "search-path"))
        add_once(names, token);
    }
  }
  return names;
}

}  // namespace lorimer::contracts

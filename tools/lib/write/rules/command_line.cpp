#include "write/rules/command_line.h"

#include "learn/flow/names.h"

namespace lorimer::rules {
namespace {

bool is_harmless(const std::string& option) {
  if (option.find_first_not_of("-abcdefghijklmnopqrstuvwxyz") != std::string::npos) return false;
  const std::string name = replace_all(option, "-", "_");
  const bool tells_more = flow::has_word(name, "v verbose debug dump show list info") ||
                          (name.ends_with("map") && flow::words_of(name).size() == 1);
  const bool rearranges = flow::has_word(name, "tree xref brief reverse sort pretty optimize unoptimize");
  return (tells_more || rearranges) && !flow::has_word(name, "no");
}

/// A table for getopt_long and its kin names the options without their dashes.
bool is_option_table(const flow::Api& api, int node) {
  const std::string& key = api.graph.key(node);
  const facts::Code& code = api.graph.code(node);
  return code.branches == 0 && code.calls.empty() &&
         flow::has_word(key.substr(key.find(':') + 1), "options opts longopts");
}

}  // namespace

Strings harmless_options(const flow::Api& api, const std::string& main) {
  Strings options;
  for (const int node : api.graph.reach({main}, flow::CallGraph::Through::kNames)) {
    const bool in_table = is_option_table(api, node);
    for (const std::string& token : api.graph.code(node).tokens) {
      const std::string option = in_table && !token.starts_with('-') ? "--" + token : token;
      if (option.starts_with('-') && is_harmless(option)) add_once(options, option);
    }
  }
  return options;
}

}  // namespace lorimer::rules

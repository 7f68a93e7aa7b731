#include "prove/trial/matching.h"

#include <functional>
#include <set>

#include "base/cxx_names.h"
#include "base/letters.h"

namespace lorimer::trial {
namespace {

using harness::Call;

bool ends_statement(const std::string& line) {
  const std::string code = trim(line);
  return code.empty() || code.starts_with('#') || code.starts_with("//") || code.ends_with("*/") ||
         has_text(code, "; //") || has_text(code, ";  //") || has_text(";{}", code.substr(code.size() - 1));
}

/// How a site reads in the C file.
struct Spelling {
  /// The word before its bracket: a function, a macro or a member.
  std::string name;
  /// Its callee is not written there, so a macro or a pointer leads to it.
  bool hidden = false;
};

class Text {
 public:
  explicit Text(std::string_view source) : lines_(lines_of(source)) {}

  bool in_one_statement(int one, int other) const {
    const int last = std::max(one, other);
    for (int line = std::min(one, other); line < last; ++line) {
      if (!has_line(line) || ends_statement(lines_[line - 1])) return false;
    }
    return true;
  }

  Spelling spelling_of(const Site& site) const {
    std::string rest;
    for (int line = site.line; has_line(line) && in_one_statement(site.line, line); ++line)
      rest += lines_[line - 1] + " ";
    rest.erase(0, std::max(site.column - 1, 0));
    Spelling spelling = {.hidden = true};
    std::string word;
    int depth = 0;
    for (const char letter : rest) {
      if (is_word_letter(letter)) {
        word += letter;
        continue;
      }
      if (!word.empty() && depth == 0) spelling.name = word;
      if (!word.empty() && word == site.function) spelling.hidden = false;
      word.clear();
      if (letter == '(') ++depth;
      if (letter == ')' && --depth <= 0) break;
    }
    return spelling;
  }

 private:
  bool has_line(int line) const { return line >= 1 && line <= std::ssize(lines_); }

  Strings lines_;
};

/// Of the calls that fit, the last that starts on or before the line, or else the first.
const Call* nearest(const std::vector<Call>& calls, int line, const std::function<bool(const Call&)>& fits) {
  const auto distance = [&](const Call& call) {
    return std::pair(call.line > line, std::abs(call.line - line));
  };
  const Call* best = nullptr;
  for (const Call& call : calls) {
    if (fits(call) && (best == nullptr || distance(call) < distance(*best))) best = &call;
  }
  return best;
}

void adopt(Site& site, const Call& call) {
  site.function = call.function;
  site.project = true;
  site.after_success = call.after_success;
  site.vouched = call.vouched;
  site.guessed_length = call.guessed_length;
  site.allotted = call.allotted;
}

/// The call in the site's statement that is described by the name of its macro, its member or its callee.
const Call* by_name(const Site& site, const Text& text, const std::vector<Call>& calls) {
  const Spelling spelling = text.spelling_of(site);
  const auto named = [&](const std::function<bool(const std::string&)>& fits) {
    return nearest(calls, site.line, [&](const Call& call) {
      return fits(call.function) && text.in_one_statement(call.line, site.line);
    });
  };
  const Call* written = named([&](const std::string& function) {
    return spelling.hidden &&
           (function == spelling.name || (site.function.empty() && function.ends_with("_" + spelling.name)));
  });
  // The build renames an application's main.
  const std::string callee = site.function == "application_main" ? "main" : site.function;
  return written != nullptr ? written : named([&](const std::string& name) { return name == callee; });
}

/// In C++ a site tells its function's name but not which overload, and a virtual call tells nothing.
void match_cxx_sites(std::vector<Site>& sites, const Text& text, const std::vector<Call>& calls) {
  std::set<const Call*> matched;
  const auto match = [&](const std::function<bool(const Site&, const Call&)>& fits) {
    for (Site& site : sites) {
      const Call* call = site.project
                             ? nullptr
                             : nearest(calls, site.line, [&](const Call& one) { return fits(site, one); });
      if (call != nullptr) adopt(site, **matched.insert(call).first);
    }
  };
  const auto is_namesake = [](const Site& site, const Call& call) {
    return member_name(site.function) == member_name(call.function);
  };
  match([&](const Site& site, const Call& call) {
    return is_namesake(site, call) && text.in_one_statement(call.line, site.line);
  });
  // The constructor of a template goes by another name than its alias.
  const auto is_constructor = [](const std::string& name) {
    return name.ends_with(member_name(name) + "::" + member_name(name));
  };
  match([&](const Site& site, const Call& call) {
    return (site.function.empty() ||
            (is_constructor(site.function) && is_constructor(plain_name(call.function)))) &&
           !matched.contains(&call) && text.in_one_statement(call.line, site.line);
  });
  // After an edit by hand the lines no longer agree.
  match([&](const Site& site, const Call& call) {
    return is_namesake(site, call) && !matched.contains(&call);
  });
}

}  // namespace

void match_sites(std::vector<Site>& sites, std::string_view source, const harness::Description& description) {
  const Text text(source);
  if (description.cxx) return match_cxx_sites(sites, text, description.calls);
  std::set<const Call*> matched;
  for (Site& site : sites) {
    if (const Call* call = by_name(site, text, description.calls)) {
      adopt(site, *call);
      matched.insert(call);
    }
  }
  // Arguments are evaluated first, so the last site of a statement is its outermost.
  for (const Call& call : description.calls) {
    if (matched.contains(&call)) continue;
    const auto site = std::find_if(sites.rbegin(), sites.rend(), [&](const Site& one) {
      return !one.project && text.in_one_statement(call.line, one.line) && text.spelling_of(one).hidden;
    });
    if (site != sites.rend()) adopt(*site, call);
  }
  // After an edit by hand the lines no longer agree, and nobody vouches for the call.
  for (Site& site : sites) {
    if (site.project) continue;
    const Call* call =
        nearest(description.calls, site.line, [&](const Call& one) { return one.function == site.function; });
    site.project = call != nullptr || site.function == description.isf;
    site.after_success = call != nullptr && call->after_success;
  }
}

}  // namespace lorimer::trial

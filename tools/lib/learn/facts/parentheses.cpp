#include "learn/facts/parentheses.h"

namespace lorimer::facts {

size_t closing_parenthesis(const std::string& text, size_t from) {
  int depth = 0;
  bool quoted = false;
  for (size_t at = from; at < text.size(); ++at) {
    if (text[at] == '\\') {
      ++at;
    } else if (text[at] == '"') {
      quoted = !quoted;
    } else if (!quoted && text[at] == '(') {
      ++depth;
    } else if (!quoted && text[at] == ')' && --depth == 0) {
      return at;
    }
  }
  return from;
}

}  // namespace lorimer::facts

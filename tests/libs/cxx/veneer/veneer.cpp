#include "veneer.h"

#include <string>
#include <vector>

struct veneer {
  std::vector<std::string> words;
};

veneer* veneer_split(const char* data, size_t size) {
  std::vector<std::string> words(1);
  bool quoted = false;
  for (size_t at = 0; at < size; ++at) {
    if (data[at] == '"') {
      quoted = !quoted;
    } else if (data[at] == ' ' && !quoted) {
      words.emplace_back();
    } else if (data[at] < ' ') {
      return nullptr;
    } else {
      words.back() += data[at];
    }
  }
  return quoted ? nullptr : new veneer{words};
}

namespace inside {

extern "C" size_t veneer_longest(const veneer* words) {
  size_t longest = 0;
  for (const std::string& word : words->words) {
    if (word.size() > longest) longest = word.size();
  }
  return longest;
}

}  // namespace inside

void veneer_free(veneer* words) {
  delete words;
}

#include "prove/seeds/dictionary.h"

#include "prove/seeds/literals.h"

namespace lorimer::seeds {
namespace {

/// libFuzzer passes over longer entries.
constexpr size_t kLongestEntry = 64;

std::string entry_for(std::string_view bytes) {
  std::string entry;
  for (const unsigned char byte : bytes) {
    const bool plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
    entry += plain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\x{:02x}", byte);
  }
  return fmt::format("\"{}\"\n", entry);
}

}  // namespace

std::string dictionary_text(const harness::Description& description) {
  // One malformed entry would stop the fuzzer, so each is decoded and written afresh.
  Strings tokens = {description.separator};
  for (const std::string& token : description.tokens) add_once(tokens, unescape(token));
  std::string text;
  for (const std::string& token : tokens) {
    if (!token.empty() && token.size() <= kLongestEntry) text += entry_for(token);
  }
  return text;
}

}  // namespace lorimer::seeds

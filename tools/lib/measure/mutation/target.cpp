#include "measure/mutation/target.h"

#include <charconv>

#include "base/text.h"
#include "prove/harness/document.h"

namespace lorimer::mutation {

std::string_view Target::body_of(std::string_view input) const {
  return harness::document_of(input, trailer);
}

// A fuzzer's queue holds few clean texts, so some stray bytes are allowed.
Encoding Target::encoding_of(std::string_view body) const {
  if (encoding) return *encoding;
  const std::string_view sample = body.substr(0, 4096);
  const auto stray = [](unsigned char byte) { return std::isprint(byte) == 0 && std::isspace(byte) == 0; };
  return std::ranges::count_if(sample, stray) * 10 <= std::ssize(sample) ? Encoding::kText : Encoding::kHex;
}

Question Target::question(std::string_view body, size_t offset, size_t length) const {
  const std::string_view window = body.substr(offset, length);
  return {.format = format.substr(0, kMaxFormatName),
          .encoding = encoding_of(body),
          .window = std::string(window),
          .whole = window.size() == body.size(),
          .offset = static_cast<uint32_t>(offset)};
}

Target parse_target(std::string_view format, std::string_view encoding, std::string_view trailer) {
  Target target = {.format = trim(format)};
  if (!encoding.empty()) target.encoding = value_named<Encoding>(lower(trim(encoding)));
  const std::string digits = trailer.empty() ? "0" : trim(trailer);
  const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), target.trailer);
  if (failure != std::errc() || *end != '\0')
    throw Error("the trailer is a count of bytes, not \"{}\"", trailer);
  return target;
}

Edit edit_between(std::string_view before, std::string_view after) {
  const size_t offset = std::ranges::mismatch(before, after).in1 - before.begin();
  before.remove_prefix(offset);
  after.remove_prefix(offset);
  while (!before.empty() && !after.empty() && before.back() == after.back()) {
    before.remove_suffix(1);
    after.remove_suffix(1);
  }
  return {offset, std::string(before), std::string(after)};
}

}  // namespace lorimer::mutation

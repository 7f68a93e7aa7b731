#include "measure/mutation/codec.h"

#include <fmt/format.h>

#include <charconv>

#include "base/json.h"
#include "base/template.h"
#include "base/text.h"

namespace lorimer::mutation {
namespace {

std::optional<std::string> from_hex(std::string_view text) {
  std::string bytes;
  for (const std::string& word : split(text)) {
    if (word.size() % 2 != 0) return std::nullopt;
    for (const char* unit = word.data(); unit != word.data() + word.size(); unit += 2) {
      unsigned char byte = 0;
      if (std::from_chars(unit, unit + 2, byte, 16).ptr != unit + 2) return std::nullopt;
      bytes += static_cast<char>(byte);
    }
  }
  return bytes;
}

}  // namespace

std::string encode(std::string_view bytes, Encoding encoding) {
  if (encoding == Encoding::kText) return parse_json(json_text(bytes));
  return fmt::format("{:02x}", fmt::join(std::vector<unsigned char>(bytes.begin(), bytes.end()), " "));
}

std::optional<std::string> decode(std::string_view reply, Encoding encoding) {
  std::optional<std::string> block = model::fenced_block(reply);
  if (block && !block->empty()) block->pop_back();
  const std::string text = block.value_or(std::string(reply));
  auto bytes = encoding == Encoding::kHex ? from_hex(text) : text;
  if (!bytes || bytes->empty() || bytes->size() > reply_limit(encoding)) return std::nullopt;
  return bytes;
}

std::string prompt_for(const Question& question) {
  return trim(render("configs/prompts/mutate.md", {{"format", question.format},
                                                   {"whole", question.whole},
                                                   {"hex", question.encoding == Encoding::kHex},
                                                   {"data", encode(question.window, question.encoding)}}));
}

model::Request request_for(const Question& question) {
  // The paper's. Sampling must be lively, since the same input is asked about many times.
  constexpr double kTemperature = 1.25;
  constexpr size_t kRoomToGrow = 64;
  const size_t bytes = std::min(2 * question.window.size() + kRoomToGrow, reply_limit(question.encoding));
  model::Request request = {.stage = "mutate",
                            .sections = {{prompt_for(question)}},
                            .temperature = kTemperature,
                            .max_tokens = static_cast<int>(bytes)};
  if (question.encoding == Encoding::kHex) {
    // At worst each character is a token.
    request.max_tokens = static_cast<int>(3 * bytes + 1);
    request.grammar =
        fmt::format("root ::= byte (\" \" byte){{0,{}}}\nbyte ::= [0-9a-f] [0-9a-f]\n", bytes - 1);
  }
  return request;
}

}  // namespace lorimer::mutation

// Lorimer's own parsers of text that others write: a model, a fuzzer, a sanitizer. None may fail on any of
// it.
#include "measure/mutation/codec.h"
#include "measure/mutation/entry_name.h"
#include "measure/mutation/wire.h"
#include "prove/trial/fault.h"
#include "write/model/chat.h"

using namespace lorimer;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string text(data, data + size);
  model::fenced_block(model::without_reasoning(text).value_or(""));
  for (const mutation::Encoding encoding : {mutation::Encoding::kText, mutation::Encoding::kHex}) {
    if (mutation::decode(text, encoding).value_or("").size() > mutation::reply_limit(encoding)) std::abort();
  }
  if (const auto message = mutation::unpack(text);
      message && mutation::unpack(mutation::pack(*message)) != message)
    std::abort();
  const mutation::EntryName name(text);
  trial::parse_report(text, "/probe").signature();
  return 0;
}

#include <picojson.h>

#include <cstdint>
#include <stdexcept>
#include <string>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    picojson::value value;
    if (picojson::parse(value, std::string(reinterpret_cast<const char*>(data), size)).empty()) value.serialize(true);
  } catch (const std::overflow_error&) {
  }
  return 0;
}

#include <yaml-cpp/yaml.h>

#include <cstdint>
#include <string>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    YAML::Dump(YAML::Load(std::string(reinterpret_cast<const char*>(data), size)));
  } catch (const YAML::Exception&) {
  }
  return 0;
}

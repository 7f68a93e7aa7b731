#include "prove/trial/inputs.h"

namespace lorimer::trial {

std::string InputFormat::input(std::string_view document, std::string trailer) const {
  trailer.resize(trailer_);
  if (max_len_ > trailer_) document = document.substr(0, max_len_ - trailer_);
  return std::string(document) + trailer;
}

std::string InputFormat::random_trailer(std::mt19937_64& random) const {
  constexpr std::array kOneIn = {1, 1, 2, 5};
  const int one_in = kOneIn[random() % kOneIn.size()];
  std::string trailer(trailer_, '\0');
  for (char& choice : trailer) {
    if (random() % one_in == 0) choice = static_cast<char>(random());
  }
  return trailer;
}

std::string noise(size_t size, unsigned variant) {
  std::mt19937 random(variant);
  std::string bytes(size, '\0');
  for (char& byte : bytes) byte = static_cast<char>(random());
  return bytes;
}

Strings junk() {
  return {"", "q", "\xb7", "junk", noise(7, 1), "some plain words", noise(24, 2)};
}

}  // namespace lorimer::trial

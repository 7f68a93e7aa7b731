// For callers who do not link the library.
#pragma once

#include "courier.h"

int courier::count(post::Source* source) {  // NOLINT(misc-definitions-in-headers)
  int parcels = 0;
  std::string address;
  for (int letter = source->next(); letter >= 0; letter = source->next()) {
    if (letter == '!') return -1;
    if (letter == ';') {
      parcels += address.size() > 2 ? 1 : 0;
      address.clear();
    } else if (letter != ' ') {
      address += static_cast<char>(letter);
    }
  }
  return parcels;
}

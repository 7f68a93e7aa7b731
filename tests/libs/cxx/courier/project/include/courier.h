// The document comes only as an object of another library's class.
#pragma once

#include <post/source.h>

#include <string>

namespace courier {

/// The number of parcels, or -1.
int count(post::Source* source);

int postage(const std::string& address);

}  // namespace courier

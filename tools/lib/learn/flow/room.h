// How large a buffer must be when no argument gives its length.
#pragma once

#include "learn/flow/api.h"

namespace lorimer::flow {

/// The positions of a width and a height, if the function takes one of each.
std::optional<std::pair<size_t, size_t>> picture_sides(const Api& api, const facts::Function& function);

/// A size in bytes that is enough for a picture in that buffer, as C with $0, $1... for the arguments. Empty
/// if the buffer holds none.
std::string picture_room(const Api& api, const facts::Function& function, size_t buffer);

/// The same for one of the rows that a decoder writes, from a field of its object that tells their width.
std::string row_room(const Api& api, const facts::Function& function, size_t rows);

/// The same from a function or macro that tells the size, as `doc_row_size` does for `doc_read_row`.
std::string queried_room(const Api& api, const facts::Function& function, const std::string& buffer);

}  // namespace lorimer::flow

// Which length goes with which buffer.
#pragma once

#include "learn/flow/api.h"

namespace lorimer::flow {

/// For each parameter that gives the extent of another, that other's position. Names pair first,
/// then the direction that a name speaks of, then adjacency.
std::map<size_t, size_t> pair_lengths(const Api& api, const facts::Function& function);

/// The position of the number that says how many items the function's lists of pointers have.
std::optional<size_t> item_count(const Api& api, const facts::Function& function,
                                 const std::map<size_t, size_t>& lengths);

/// The fields in which a constant structure may tell the length of a buffer beside it.
Strings length_fields(const Api& api, const facts::Type& header);

/// Whether it is a structure of just a pointer to bytes and their number, in this order.
bool is_slice(const Api& api, const facts::Shape& shape);

}  // namespace lorimer::flow

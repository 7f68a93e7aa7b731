// Bytes to a prompt, and a reply to bytes. Serving and training both go through here, so they cannot drift
// apart.
#pragma once

#include "measure/mutation/wire.h"
#include "write/model/chat.h"

namespace lorimer::mutation {

/// Hex has two digits to a byte and a space between bytes. In text, what is not UTF-8 becomes U+FFFD.
std::string encode(std::string_view bytes, Encoding encoding);

/// The bytes of a reply, or of its ``` block if it has one. Nothing is mended: a reply that is empty, too
/// long, or for hex anything but pairs of digits, gives nothing.
std::optional<std::string> decode(std::string_view reply, Encoding encoding);

std::string prompt_for(const Question& question);

/// The prompt, with room for a reply of about twice the window, and for hex a grammar that keeps to it.
model::Request request_for(const Question& question);

}  // namespace lorimer::mutation

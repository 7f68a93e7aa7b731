// A Unix socket that carries whole messages. No call waits.
#pragma once

#include <utility>

#include "base/files.h"
#include "measure/mutation/wire.h"

namespace lorimer::mutation {

class Socket {
 public:
  /// Makes a socket file that only its owner can open, in the place of one that a killed server left.
  static Socket listen_at(const Path& file);
  /// Closed if no server takes the call at once. Throws if no socket can have that name.
  static Socket connect_to(const Path& file);

  Socket() = default;
  Socket(Socket&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  Socket& operator=(Socket&& other) noexcept;
  ~Socket() { close(); }

  bool is_open() const { return descriptor_ >= 0; }
  int descriptor() const { return descriptor_; }
  /// Closed if nobody is calling.
  Socket accept() const;

  /// False if the peer is gone, or has left so much unread that there is no room.
  bool send(const Message& message) const;
  /// The next message, if one is there. Closes the socket when the peer has gone, or has sent nonsense.
  std::optional<Message> receive();
  enum Direction { kToSend, kToReceive };
  /// The one call that waits.
  bool is_ready(Direction direction, int milliseconds) const;
  bool closed_for_nonsense() const { return closed_for_nonsense_; }
  void close();

 private:
  explicit Socket(int descriptor) : descriptor_(descriptor) {}

  int descriptor_ = -1;
  bool closed_for_nonsense_ = false;
};

}  // namespace lorimer::mutation

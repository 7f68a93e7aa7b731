#include "measure/mutation/socket.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <cstring>

namespace lorimer::mutation {
namespace {

constexpr int kFlags = SOCK_NONBLOCK | SOCK_CLOEXEC;

sockaddr_un address_of(const Path& file) {
  sockaddr_un address = {.sun_family = AF_UNIX};
  if (file.native().size() >= sizeof address.sun_path) {
    throw Error("{}: a socket's path has at most {} bytes", file.string(), sizeof address.sun_path - 1);
  }
  file.native().copy(address.sun_path, sizeof address.sun_path);
  return address;
}

}  // namespace

Socket Socket::listen_at(const Path& file) {
  if (connect_to(file).is_open()) throw Error("{}: another server listens here", file.string());
  if (fs::is_socket(file)) fs::remove(file);
  if (fs::exists(file)) throw Error("{}: this exists, and is not a socket", file.string());

  const sockaddr_un address = address_of(file);
  Socket result(socket(AF_UNIX, SOCK_SEQPACKET | kFlags, 0));
  // A mode set before bind is the file's from its first moment.
  if (fchmod(result.descriptor_, S_IRUSR | S_IWUSR) != 0 ||
      bind(result.descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      listen(result.descriptor_, SOMAXCONN) != 0) {
    throw Error("{}: cannot listen: {}", file.string(), std::strerror(errno));
  }
  return result;
}

Socket Socket::connect_to(const Path& file) {
  const sockaddr_un address = address_of(file);
  Socket result(socket(AF_UNIX, SOCK_SEQPACKET | kFlags, 0));
  if (connect(result.descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
    result.close();
  return result;
}

Socket& Socket::operator=(Socket&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(closed_for_nonsense_, other.closed_for_nonsense_);
  return *this;
}

Socket Socket::accept() const {
  return Socket(accept4(descriptor_, nullptr, nullptr, kFlags));
}

bool Socket::send(const Message& message) const {
  const std::string packet = pack(message);
  return ::send(descriptor_, packet.data(), packet.size(), MSG_NOSIGNAL) >= 0;
}

std::optional<Message> Socket::receive() {
  // A longer packet loses its end, and then does not unpack: no message within the limits fills the buffer.
  char packet[kMaxPacket];
  const ssize_t size = recv(descriptor_, packet, sizeof packet, 0);
  if (size < 0 && errno == EAGAIN) return std::nullopt;
  // A peer that left messages unread is reported once, ahead of its own last ones.
  if (size < 0 && errno == ECONNRESET) return receive();
  auto message = unpack({packet, static_cast<size_t>(std::max<ssize_t>(size, 0))});
  if (!message) {
    closed_for_nonsense_ = size > 0;
    close();
  }
  return message;
}

bool Socket::is_ready(Direction direction, int milliseconds) const {
  pollfd watched = {descriptor_, static_cast<short>(direction == kToSend ? POLLOUT : POLLIN)};
  return is_open() && poll(&watched, 1, milliseconds) > 0;
}

void Socket::close() {
  if (is_open()) ::close(std::exchange(descriptor_, -1));
}

}  // namespace lorimer::mutation

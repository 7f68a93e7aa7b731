#pragma once

#include <fmt/core.h>

#include <stdexcept>

namespace lorimer {

/// A failure that the user can act on. The message names the file and the cause. Tools exit with 1.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

/// A wrong call. Tools exit with 2.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// One line for the user on standard error, written at once so that parallel jobs do not mix.
template <class... Args>
void say(fmt::format_string<Args...> message, Args&&... args) {
  fmt::print(stderr, "{}\n", fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace lorimer

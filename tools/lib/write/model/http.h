// One HTTP exchange, through libcurl. Redirections are not followed: only the announced host gets a prompt.
#pragma once

#include <atomic>
#include <optional>
#include <string>

namespace lorimer::model {

struct HttpRequest {
  std::string url;
  std::string key;
  /// JSON to post. Without any, the request is a GET.
  std::string body;
  double timeout = 0;
};

struct HttpResponse {
  /// 0 if no whole response came; `failure` then says why.
  long status = 0;
  std::string failure;
  /// No connection was made.
  bool unreachable = false;
  std::string body;
  /// Seconds that the server asks us to stay away.
  std::optional<double> retry_after;
};

/// Gives up within about a second of `cancelled` being set.
HttpResponse exchange(const HttpRequest& request, const std::atomic<bool>& cancelled);

std::string host_of(const std::string& url);
bool is_loopback(const std::string& host);

}  // namespace lorimer::model

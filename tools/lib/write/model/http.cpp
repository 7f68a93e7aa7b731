#include "write/model/http.h"

#include <arpa/inet.h>
#include <curl/curl.h>

#include <ctime>
#include <memory>

#include "base/error.h"

namespace lorimer::model {
namespace {

constexpr size_t kMaxResponseBytes = 16 << 20;
constexpr long kConnectSeconds = 15;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

size_t collect(char* data, size_t /*one*/, size_t size, std::string* body) {
  body->append(data, size);
  return body->size() > kMaxResponseBytes ? 0 : size;
}

int is_cancelled(const std::atomic<bool>* cancelled, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return *cancelled ? 1 : 0;
}

std::optional<double> retry_after(CURL* curl) {
  curl_header* header = nullptr;
  if (curl_easy_header(curl, "retry-after-ms", 0, CURLH_HEADER, -1, &header) == CURLHE_OK) {
    return std::strtod(header->value, nullptr) / 1000;
  }
  if (curl_easy_header(curl, "retry-after", 0, CURLH_HEADER, -1, &header) != CURLHE_OK) return std::nullopt;
  char* rest = nullptr;
  const double seconds = std::strtod(header->value, &rest);
  return *rest == '\0' ? seconds : std::difftime(curl_getdate(header->value, nullptr), std::time(nullptr));
}

}  // namespace

HttpResponse exchange(const HttpRequest& request, const std::atomic<bool>& cancelled) {
  const Owned<CURL> handle(curl_easy_init(), curl_easy_cleanup);
  const Owned<curl_slist> headers(curl_slist_append(nullptr, "Content-Type: application/json"),
                                  curl_slist_free_all);
  if (!request.key.empty())
    curl_slist_append(headers.get(), ("Authorization: Bearer " + request.key).c_str());

  HttpResponse response;
  CURL* const curl = handle.get();
  curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  if (!request.body.empty()) curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body.c_str());
  if (is_loopback(host_of(request.url))) curl_easy_setopt(curl, CURLOPT_PROXY, "");
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(request.timeout * 1000));
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &response.body);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, is_cancelled);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &cancelled);

  if (const CURLcode code = curl_easy_perform(curl); code != CURLE_OK) {
    long bytes_sent = 0;
    curl_easy_getinfo(curl, CURLINFO_REQUEST_SIZE, &bytes_sent);
    response.unreachable = bytes_sent == 0;
    response.failure = curl_easy_strerror(code);
    return response;
  }
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &response.status);
  response.retry_after = retry_after(curl);
  return response;
}

std::string host_of(const std::string& url) {
  const Owned<CURLU> parts(curl_url(), curl_url_cleanup);
  char* host = nullptr;
  CURLUcode code = curl_url_set(parts.get(), CURLUPART_URL, url.c_str(), 0);
  if (code == CURLUE_OK) code = curl_url_get(parts.get(), CURLUPART_HOST, &host, 0);
  if (code != CURLUE_OK) throw Error("\"{}\" is not an address: {}", url, curl_url_strerror(code));
  return static_cast<const char*>(Owned<void>(host, curl_free).get());
}

bool is_loopback(const std::string& host) {
  in_addr address{};
  if (inet_pton(AF_INET, host.c_str(), &address) == 1) return ntohl(address.s_addr) >> 24 == IN_LOOPBACKNET;
  return host == "localhost" || host == "[::1]";
}

}  // namespace lorimer::model

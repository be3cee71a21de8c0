#include "tools/jsc-aot/first-answer.h"

#include <arpa/inet.h>
#include <err.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "tools/jsc-aot/commands.h"

namespace jsnap {
namespace {

constexpr auto kRetryInterval = std::chrono::microseconds(100);
constexpr int kMaxSeconds = 60;

struct Request {
  uint16_t port;
  std::string text;
};

/// The server is this machine's own child.
Request parseUrl(const std::string& url) {
  for (const std::string host : {"localhost", "127.0.0.1", "[::1]"}) {
    const std::string start = "http://" + host + ':';
    if (!url.starts_with(start) || url.find_first_of(" \r\n") != std::string::npos) continue;
    char* path = nullptr;
    const unsigned long port = std::strtoul(&url[start.size()], &path, 10);
    if (port == 0 || port > UINT16_MAX || (*path != 0 && *path != '/')) continue;
    return {static_cast<uint16_t>(port), std::string("GET ") + (*path != 0 ? path : "/") + " HTTP/1.1\r\nHost: " +
                                             host + ':' + std::to_string(port) + "\r\nConnection: close\r\n\r\n"};
  }
  errx(kUsageStatus, "--request takes a URL such as http://localhost:3000/path, not %s", url.c_str());
}

/// By either loopback address; negative if nothing listens.
int connectTo(uint16_t port) {
  const sockaddr_in four{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  const sockaddr_in6 six{.sin6_family = AF_INET6, .sin6_port = htons(port), .sin6_addr = in6addr_loopback};
  const auto attempt = [](int family, const auto& address) {
    const int connection = socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connect(connection, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) return connection;
    close(connection);
    return -1;
  };
  const int connection = attempt(AF_INET, four);
  return connection >= 0 ? connection : attempt(AF_INET6, six);
}

/// Zero if there is no answer in HTTP.
unsigned askForStatus(int connection, const Request& request) {
  const timeval limit{kMaxSeconds, 0};
  setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
  send(connection, request.text.data(), request.text.size(), MSG_NOSIGNAL);
  char start[] = "HTTP/1.1 200";
  const bool isWhole = recv(connection, start, sizeof start - 1, MSG_WAITALL) == sizeof start - 1;
  close(connection);
  return isWhole && std::string_view(start).starts_with("HTTP/") ? std::strtoul(start + sizeof "HTTP/1.1", nullptr, 10)
                                                                 : 0;
}

}  // namespace

ChildOutcome runToFirstAnswer(const ChildCommand& server, const std::string& url) {
  const Request request = parseUrl(url);
  if (connectTo(request.port) >= 0) errx(1, "another program listens on port %u already", request.port);
  Child child(server);
  int connection = -1;
  while (connection < 0 && !child.await(kRetryInterval) && child.elapsedMilliseconds() < kMaxSeconds * 1000)
    connection = connectTo(request.port);
  const unsigned status = connection >= 0 ? askForStatus(connection, request) : 0;
  const double milliseconds = child.elapsedMilliseconds();
  child.stop({});
  const ChildOutcome ended = child.finish();
  if (status == 0) {
    std::fputs(ended.errors.c_str(), stderr);
    errx(1, "%s gave no answer to %s", server.words[0].c_str(), url.c_str());
  }
  return {.outputHash = status, .milliseconds = milliseconds, .peakMemoryBytes = ended.peakMemoryBytes};
}

}  // namespace jsnap

#include "server/address.h"

#include <cstddef>
#include <cstdint>
#include <format>

#include <absl/strings/numbers.h>
#include <arpa/inet.h>
#include <netinet/in.h>

namespace bridgerec {

absl::StatusOr<Address> Address::Parse(const std::string& text) {
  const size_t colon_index = text.rfind(':');
  Address address{.host = text.substr(0, colon_index)};
  if (address.host == "localhost") address.host = "127.0.0.1";
  const std::string& host = address.host;
  if (colon_index != std::string::npos &&
      absl::SimpleAtoi(text.substr(colon_index + 1), &address.port) && address.port >= 0 &&
      address.port <= UINT16_MAX) {
    if (in_addr ipv4{}; inet_pton(AF_INET, host.c_str(), &ipv4) == 1) {
      address.is_loopback = ntohl(ipv4.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
      return address;
    }
    if (in6_addr ipv6{}; host.starts_with('[') && host.ends_with(']') &&
                         inet_pton(AF_INET6, host.substr(1, host.size() - 2).c_str(), &ipv6) == 1) {
      address.is_loopback = IN6_IS_ADDR_LOOPBACK(&ipv6);
      return address;
    }
  }
  return InvalidArgumentError("\"{}\" is not an address such as 127.0.0.1:50051 or [::1]:50051",
                              text);
}

std::string Address::ToString() const { return std::format("{}:{}", host, port); }

absl::Status BindError(const Address& address, std::string_view flag,
                       std::string_view address_kind) {
  return absl::UnavailableError(
      std::format("cannot listen on {}: the port is in use, or that is not {} of this machine; "
                  "choose another with {}",
                  address.ToString(), address_kind, flag));
}

}  // namespace bridgerec

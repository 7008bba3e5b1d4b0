#pragma once

#include <string>
#include <string_view>

#include "core/base/status.h"

namespace bridgerec {

// A numeric TCP address to listen on.
struct Address {
  std::string host;  // An IPv4 address, or an IPv6 address in brackets.
  int port = 0;      // 0 selects any free port.
  bool is_loopback = false;

  // Parses `text` as HOST:PORT, where HOST is an IPv4 address, an IPv6 address in brackets, or
  // localhost. Returns InvalidArgument otherwise. Other host names are rejected because gRPC would
  // bind some of a name's addresses without reporting that the others are in use.
  static absl::StatusOr<Address> Parse(const std::string& text);

  // Returns HOST:PORT.
  std::string ToString() const;
};

// Returns the Unavailable status for a failure to bind `address`, which the command-line `flag`
// set. `address_kind` is what that flag accepts, with its article: "an IPv4 address".
absl::Status BindError(const Address& address, std::string_view flag,
                       std::string_view address_kind);

}  // namespace bridgerec

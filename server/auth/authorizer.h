#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "core/base/status.h"
#include "server/auth/token_set.h"

namespace bridgerec {

// Checks the bearer token of a call. An admin token is valid for every call. Thread-safe.
class Authorizer {
 public:
  // Takes the paths of the client and the admin token file; either may be empty. No token is valid
  // until Refresh is called.
  Authorizer(std::string token_file, std::string admin_token_file)
      : client_tokens_(std::move(token_file)), admin_tokens_(std::move(admin_token_file)) {}

  // Rereads both files, and returns true if any token changed. If a file is unreadable or
  // malformed, keeps that file's tokens, still applies the other file, and returns the error.
  absl::StatusOr<bool> Refresh();

  // Returns OK if there is no client token file, or if `authorization_header` is "Bearer " and a
  // client or admin token. Returns Unauthenticated otherwise.
  absl::Status AuthorizeClient(std::string_view authorization_header) const;

  // Returns OK if there is neither token file, or if `authorization_header` has an admin token.
  // Returns PermissionDenied for a client token, and Unauthenticated otherwise.
  absl::Status AuthorizeAdmin(std::string_view authorization_header) const;

 private:
  TokenSet client_tokens_;
  TokenSet admin_tokens_;
};

}  // namespace bridgerec

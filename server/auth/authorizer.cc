#include "server/auth/authorizer.h"

#include <absl/strings/match.h>

namespace bridgerec {
namespace {

// Returns the token in `header`, or an empty string if its scheme is not Bearer.
std::string_view ParseBearerToken(std::string_view header) {
  constexpr std::string_view kScheme = "Bearer ";
  const bool is_bearer =
      absl::StartsWithIgnoreCase({header.data(), header.size()}, {kScheme.data(), kScheme.size()});
  return is_bearer ? header.substr(kScheme.size()) : "";
}

absl::Status InvalidTokenError() {
  return absl::UnauthenticatedError("send a valid token as \"authorization: Bearer TOKEN\"");
}

}  // namespace

absl::StatusOr<bool> Authorizer::Refresh() {
  const absl::StatusOr<bool> client_tokens_changed = client_tokens_.Refresh();
  ASSIGN_OR_RETURN(const bool admin_tokens_changed, admin_tokens_.Refresh());
  RETURN_IF_ERROR(client_tokens_changed.status());
  return *client_tokens_changed || admin_tokens_changed;
}

absl::Status Authorizer::AuthorizeClient(std::string_view authorization_header) const {
  if (!client_tokens_.is_configured()) return absl::OkStatus();
  const std::string_view token = ParseBearerToken(authorization_header);
  if (client_tokens_.Contains(token) || admin_tokens_.Contains(token)) return absl::OkStatus();
  return InvalidTokenError();
}

absl::Status Authorizer::AuthorizeAdmin(std::string_view authorization_header) const {
  if (!client_tokens_.is_configured() && !admin_tokens_.is_configured()) return absl::OkStatus();
  const std::string_view token = ParseBearerToken(authorization_header);
  if (admin_tokens_.Contains(token)) return absl::OkStatus();
  if (!client_tokens_.Contains(token)) return InvalidTokenError();
  return absl::PermissionDeniedError(
      "this call needs a token from the server's --admin-token-file");
}

}  // namespace bridgerec

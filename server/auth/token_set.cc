#include "server/auth/token_set.h"

#include <openssl/crypto.h>

#include "core/base/token_file.h"

namespace bridgerec {

absl::StatusOr<bool> TokenSet::Refresh() {
  if (!is_configured()) return false;
  ASSIGN_OR_RETURN(std::vector<std::string> tokens, ReadTokens(path_));
  const std::lock_guard lock(mutex_);
  tokens_.swap(tokens);
  return tokens != tokens_;
}

bool TokenSet::Contains(std::string_view token) const {
  const std::lock_guard lock(mutex_);
  bool found = false;
  for (const std::string& valid_token : tokens_) {
    found |= valid_token.size() == token.size() &&
             CRYPTO_memcmp(valid_token.data(), token.data(), valid_token.size()) == 0;
  }
  return found;
}

}  // namespace bridgerec

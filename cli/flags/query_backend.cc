#include "cli/flags/query_backend.h"

#include <utility>

#include "core/base/status.h"

namespace bridgerec {

Flags::Flag QueryBackend::Declare(Flags& flags) {
  const Flags::Flag store_flag =
      flags.AddOption("--store DIR", store_path_, "Query this store's live model");
  return connection_flags_.Declare(flags, "--server ADDR", "Query the servers at HOST:PORT")
      .ExcludeFlag(store_flag);
}

absl::Status QueryBackend::Validate() const {
  if (!store_path_.empty() || connection_flags_.has_addresses()) return absl::OkStatus();
  return InvalidArgumentError("give --store DIR or --server ADDR");
}

absl::Status QueryBackend::Open() {
  if (!connection_flags_.has_addresses()) {
    ASSIGN_OR_RETURN(recommender_, Recommender::Open(store_path_));
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(ClientOptions options, connection_flags_.LoadClientOptions());
  client_ = std::make_unique<Client>(std::move(options));
  return absl::OkStatus();
}

}  // namespace bridgerec

#pragma once

#include <string_view>

#include <absl/status/status.h>

#include "bridgerec/v1/admin.pb.h"
#include "core/serving/model_manager.h"
#include "server/auth/authorizer.h"
#include "server/store_watcher.h"

namespace bridgerec {

// Handles the calls of AdminService for any transport, on the calling thread. Each method first
// checks `authorization_header`, and returns the error of Authorizer::AuthorizeAdmin. Thread-safe.
class AdminHandler {
 public:
  // The arguments must outlive this object.
  AdminHandler(const ModelManager& model_manager, const Authorizer& authorizer,
               StoreWatcher& store_watcher)
      : model_manager_(model_manager), authorizer_(authorizer), store_watcher_(store_watcher) {}

  // Describes the model being served in `response`. Its version is empty if there is none.
  absl::Status GetModel(std::string_view authorization_header,
                        v1::GetModelResponse& response) const;

  // Blocks until the store has been polled, and then describes the model being served in
  // `response`. Returns FailedPrecondition if the load failed or the server is stopping.
  absl::Status ReloadModel(std::string_view authorization_header,
                           v1::ReloadModelResponse& response) const;

 private:
  const ModelManager& model_manager_;
  const Authorizer& authorizer_;
  StoreWatcher& store_watcher_;
};

}  // namespace bridgerec

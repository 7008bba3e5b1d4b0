#pragma once

#include <filesystem>
#include <string>

#include <gtest/gtest.h>
#include <prometheus/registry.h>

#include "core/serving/model_manager.h"
#include "server/auth/authorizer.h"
#include "tests/support/files.h"
#include "tests/support/paths.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {

inline constexpr const char* kClientAuthorization = "Bearer client-token";
inline constexpr const char* kAdminAuthorization = "Bearer admin-token";

// The dependencies of a handler: one client token, one admin token, and a copy of a released store
// with a movies-to-music model. The model is not loaded until the test refreshes model_manager_.
class HandlerFixture : public ::testing::Test {
 protected:
  HandlerFixture() {
    std::filesystem::copy(GetSourceDirectory() + "/tests/stores/0.1.0/store", store_path_,
                          std::filesystem::copy_options::recursive);
    ValueOrThrow(authorizer_.Refresh());
  }

  const TempDirectory temp_directory_;
  const std::string store_path_ = temp_directory_ / "store";
  prometheus::Registry registry_;
  ModelManager model_manager_{store_path_, /*pinned_version=*/""};
  Authorizer authorizer_{temp_directory_.WriteFile("tokens", "client-token\n"),
                         temp_directory_.WriteFile("admin_tokens", "admin-token\n")};
};

}  // namespace bridgerec

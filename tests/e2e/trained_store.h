#pragma once

#include <chrono>
#include <cstdlib>
#include <string>

#include <gtest/gtest.h>

#include "bridgerec/v1/recommendation.pb.h"
#include "client/client.h"
#include "tests/support/files.h"
#include "tests/support/process/program.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {

// Returns the iteration count of a soak test: `soak_count` under scripts/soak, else a tenth of it.
inline int GetIterationCount(int soak_count) {
  return std::getenv("BRIDGEREC_SOAK") != nullptr ? soak_count : soak_count / 10;
}

// Returns options for calling `address` with a deadline of one minute and no retries.
inline ClientOptions MakeLongTimeoutOptions(const std::string& address) {
  return {.addresses = {address}, .deadline = std::chrono::seconds(60), .max_attempts = 1};
}

// Returns the response of `client` to `request`, or throws, which fails the test.
inline v1::RecommendResponse RecommendOrThrow(const Client& client,
                                              const v1::RecommendRequest& request) {
  v1::RecommendResponse response;
  ThrowIfError(client.Recommend(request, response));
  return response;
}

// Generates the sample dataset in a temporary directory, and trains a movies-to-music model into
// a store there.
class TrainedStoreTest : public ::testing::Test {
 protected:
  TrainedStoreTest() {
    RunProgram({"sample", "--out", temp_directory_ / "", "--scale=0.1"});
    train_output_ = RunProgram(train_arguments_);
  }

  // Returns the name of the store's live version.
  std::string ReadLiveVersion() const {
    return SplitLines(ReadFileOrEmpty(store_path_ + "/CURRENT"))[0];
  }

  const TempDirectory temp_directory_;
  const std::string store_path_ = temp_directory_ / "store";
  const Arguments input_arguments_ = {"--domain", "movies=" + temp_directory_ / "movies.csv",
                                      "--domain=music=" + temp_directory_ / "music.csv",
                                      "--target=music"};
  const Arguments train_arguments_ = Arguments{"train", "--store", store_path_} + input_arguments_;
  const Arguments recommend_arguments_ = {"recommend", "--store", store_path_, "--target=music"};
  std::string train_output_;  // The standard output of `train`.
};

}  // namespace bridgerec

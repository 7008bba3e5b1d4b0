#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <absl/status/status.h>
#include <absl/status/statusor.h>

#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/metrics/metrics.h"
#include "core/metrics/split.h"

namespace bridgerec {

// An external system is evaluated on a split in two steps: it trains on the files of WriteSplit,
// and returns ranked lists for EvaluateExternalLists.

// Writes `split` of `dataset` to `output_directory`: train/NAME.csv for each domain, and the test
// users as users.csv. Returns AlreadyExists if train or users.csv exists, and the errno status if a
// file cannot be written.
absl::Status WriteSplit(const Dataset& dataset, const Split& split,
                        const std::filesystem::path& output_directory);

// Returns the evaluation of each of split.test_users on the lists of `target` items in the table at
// `path`, which has the columns user, rank and item. A test user whom it lacks has an empty list.
// Fails like ReadTable, and with InvalidArgument:
// - for a malformed row, or two items of one user with the same rank;
// - with EvaluationRemedy::kListTestUsers, if no test user has an item of `target`;
// - with EvaluationRemedy::kUseSameSplit, if most test users are missing and others are listed.
absl::StatusOr<std::vector<UserEvaluation>> EvaluateExternalLists(const std::string& path,
                                                                  const Dataset& dataset,
                                                                  const Domain& target,
                                                                  const Split& split);

}  // namespace bridgerec

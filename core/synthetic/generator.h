#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <absl/status/status.h>

namespace bridgerec {

// One domain of a synthetic dataset. It has the `user_count` users from `first_user_index`, so
// domains share the users in which their ranges overlap.
struct SampleDomain {
  std::string name;
  size_t first_user_index = 0;
  size_t user_count = 0;
  size_t item_count = 0;
  size_t event_count = 0;
  bool is_correlated = true;  // A user's preferences here are those in the other domains.
};

using SampleSpec = std::vector<SampleDomain>;

// Returns the predefined specifications by name. They have static lifetime.
const std::map<std::string, SampleSpec>& GetSamplePresets();

// Returns `spec` with `scale` times the users, items and events, but no fewer than the generator
// needs.
SampleSpec ScaleSampleSpec(SampleSpec spec, double scale);

// Writes to `output_directory`, which is created if needed, NAME.csv for each domain of `spec` with
// exactly its counts, and a README.txt that labels the data as generated. The same `seed` gives the
// same bytes. Returns AlreadyExists if it would replace a file in a directory without that label,
// and the errno status if a write fails.
absl::Status WriteSampleDataset(const SampleSpec& spec, uint64_t seed,
                                const std::filesystem::path& output_directory);

}  // namespace bridgerec

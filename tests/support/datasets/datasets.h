#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/dataset/dataset.h"
#include "core/dataset/reindex.h"

namespace bridgerec {

// Returns the dataset that LoadDataset reads from the CSV text of each domain. Throws on an error.
Dataset MakeDataset(const std::map<std::string, std::string>& csv_by_domain,
                    DuplicatePolicy duplicate_policy = DuplicatePolicy::kMerge);

// Returns the domains `domain_names` of the "small" sample preset, generated at `scale` with seed
// 0.
Dataset MakeSampleDataset(const std::vector<std::string>& domain_names, double scale);

}  // namespace bridgerec

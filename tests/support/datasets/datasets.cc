#include "tests/support/datasets/datasets.h"

#include <utility>

#include "core/base/thread_pool.h"
#include "core/ingest/dataset_options.h"
#include "core/ingest/load_dataset.h"
#include "core/synthetic/generator.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {

Dataset MakeDataset(const std::map<std::string, std::string>& csv_by_domain,
                    DuplicatePolicy duplicate_policy) {
  const TempDirectory temp_directory;
  DatasetOptions options{.duplicate_policy = duplicate_policy};
  for (const auto& [domain_name, csv] : csv_by_domain) {
    options.event_files.push_back({domain_name, temp_directory.WriteFile(domain_name, csv)});
  }
  return ValueOrThrow(LoadDataset(std::move(options), ThreadPool(1))).dataset;
}

Dataset MakeSampleDataset(const std::vector<std::string>& domain_names, double scale) {
  const TempDirectory temp_directory;
  ThrowIfError(WriteSampleDataset(ScaleSampleSpec(GetSamplePresets().at("small"), scale), 0,
                                  temp_directory / ""));
  std::map<std::string, std::string> csv_by_domain;
  for (const std::string& domain_name : domain_names) {
    csv_by_domain[domain_name] = ReadFileOrEmpty(temp_directory / (domain_name + ".csv"));
  }
  return MakeDataset(csv_by_domain);
}

}  // namespace bridgerec

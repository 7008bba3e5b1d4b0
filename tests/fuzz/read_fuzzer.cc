// Passes arbitrary bytes to every file reader. The first byte selects the options. See
// scripts/fuzz.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <format>
#include <span>
#include <string>

#include <absl/status/statusor.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/base/string_util.h"
#include "core/base/thread_pool.h"
#include "core/dataset/catalog.h"
#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "core/ingest/dataset_options.h"
#include "core/ingest/load_dataset.h"
#include "core/ingest/table/columns.h"

namespace bridgerec {
namespace {

void AbortUnless(bool condition) {
  if (!condition) std::abort();
}

// Checks the invariants of `result` on which later stages rely.
void CheckInvariants(const LoadResult& result) {
  const Dataset& dataset = result.dataset;
  const size_t item_count = dataset.item_count();
  for (uint32_t user_index = 0; user_index < dataset.user_ids.size(); ++user_index) {
    AbortUnless(IsUtf8(dataset.user_ids[user_index]) && !dataset.histories[user_index].empty());
  }
  for (const Event& event : dataset.histories.values) {
    AbortUnless(event.item_index.value() < item_count && event.weight >= 0 && event.weight <= 1);
    const Domain& domain = dataset.GetDomainOfItem(event.item_index);
    AbortUnless(IsUtf8(domain.GetItemId(event.item_index)));
    AbortUnless(!event.is_rated() || (event.rating >= 0 && event.rating <= 1 && domain.scale));
  }
  for (const Domain& domain : dataset.domains) AbortUnless(IsUtf8(domain.name));
  for (const auto& [name, section] : result.catalog.sections) {
    for (const CatalogItem& item : section.items) {
      AbortUnless(IsUtf8(item.title) && IsUtf8(item.categories));
    }
  }
}

DatasetOptions MakeOptions(uint8_t option_bits, const std::string& path) {
  DatasetOptions options{.event_files = {{(option_bits & 1) != 0 ? "" : "music", path}}};
  if ((option_bits & 2) != 0) options.catalog_files = {{"", path}};
  if ((option_bits & 4) != 0) options.event_options.table.encoding = "windows-1252";
  if ((option_bits & 8) != 0)
    options.column_choices[""] = {{Column::kUser, "2"}, {Column::kItem, "1"}};
  options.event_options.table.skip_bad_rows = (option_bits & 16) != 0;
  options.event_options.use_order_as_time = (option_bits & 32) != 0;
  return options;
}

void LoadAndCheck(uint8_t option_bits, std::span<const uint8_t> contents) {
  static const int descriptor = memfd_create("input", 0);
  AbortUnless(ftruncate(descriptor, 0) == 0 && pwrite(descriptor, contents.data(), contents.size(),
                                                      0) == static_cast<ssize_t>(contents.size()));
  const std::string path = std::format("/proc/self/fd/{}", descriptor);
  const absl::StatusOr<LoadResult> result =
      LoadDataset(MakeOptions(option_bits, path), ThreadPool(1));
  if (result.ok()) CheckInvariants(*result);
}

}  // namespace
}  // namespace bridgerec

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  if (size > 0) bridgerec::LoadAndCheck(bytes[0], {bytes + 1, size - 1});
  return 0;
}

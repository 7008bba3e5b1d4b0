#include "cli/flags/list_flags.h"

#include <algorithm>
#include <cstdio>
#include <print>

#include "core/serving/limits.h"

namespace bridgerec {

void ListFlags::Declare(Flags& flags) {
  flags.AddOption("--count N", item_count_, "Number of items in each list").RequireRange(1, 1e9);
  flags.AddOption("--exclude ID", exclude_item_ids_, "Exclude these items").RequireUtf8();
  flags.AddOption("--only ID", only_item_ids_, "List only these items").RequireUtf8();
  flags.AddOption("--category NAME", categories_, "List only items in any of these categories")
      .RequireUtf8();
  flags
      .AddOption("--exclude-category NAME", exclude_categories_,
                 "Exclude items in any of these categories")
      .RequireUtf8();
  flags.AddSwitch("--include-unavailable", include_unavailable_,
                  "Also list items that are out of stock");
}

void ListFlags::WarnUnrecognized(const v1::Unrecognized& unrecognized) {
  for (const std::string& category : unrecognized.categories()) {
    std::println(stderr, "no item is in the category {}", category);
  }
}

int ListFlags::ComputePageSize(int fetched_count) const {
  return std::min(item_count_ - fetched_count, kMaxPageSize);
}

}  // namespace bridgerec

#pragma once

#include <string>
#include <vector>

#include <absl/status/status.h>

#include "bridgerec/v1/recommendation.pb.h"
#include "cli/flags/flags.h"
#include "core/base/status.h"

namespace bridgerec {

// The flags that set the length and the filters of a ranked list. Const methods are thread-safe.
class ListFlags {
 public:
  // Declares the flags.
  void Declare(Flags& flags);

  // The value of --count, which may exceed one page.
  int item_count() const { return item_count_; }

  // Sets the filters and the first page size of `request`, a v1::RecommendRequest or
  // v1::SimilarItemsRequest.
  void ApplyToRequest(auto& request) const {
    request.mutable_exclude_item_ids()->Assign(exclude_item_ids_.begin(), exclude_item_ids_.end());
    request.mutable_only_item_ids()->Assign(only_item_ids_.begin(), only_item_ids_.end());
    request.mutable_categories()->Assign(categories_.begin(), categories_.end());
    request.mutable_exclude_categories()->Assign(exclude_categories_.begin(),
                                                 exclude_categories_.end());
    request.set_include_unavailable(include_unavailable_);
    request.set_page_size(ComputePageSize(0));
  }

  // Appends pages to `response`, the response to `first_request`, until it has item_count() items
  // or the list ends. Calls fetch_page(request, page) for each, and returns its first error.
  template <typename Response>
  absl::Status FetchRemainingPages(const auto& first_request, Response& response,
                                   const auto& fetch_page) const {
    while (response.items_size() < item_count_ && !response.next_page_token().empty()) {
      auto request = first_request;
      request.set_page_token(response.next_page_token());
      request.set_page_size(ComputePageSize(response.items_size()));
      Response page;
      RETURN_IF_ERROR(fetch_page(request, page));
      response.mutable_items()->MergeFrom(page.items());
      response.set_next_page_token(page.next_page_token());
    }
    return absl::OkStatus();
  }

  // Prints to standard error the categories that `unrecognized` reports.
  static void WarnUnrecognized(const v1::Unrecognized& unrecognized);

 private:
  int ComputePageSize(int fetched_count) const;

  int item_count_ = 10;
  std::vector<std::string> exclude_item_ids_;
  std::vector<std::string> only_item_ids_;
  std::vector<std::string> categories_;
  std::vector<std::string> exclude_categories_;
  bool include_unavailable_ = false;
};

}  // namespace bridgerec

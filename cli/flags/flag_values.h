#pragma once

#include <string>
#include <string_view>

#include <absl/status/statusor.h>

#include "core/ingest/domain_file.h"

namespace bridgerec {

// These parse the values that several flags share. An error is InvalidArgument, and quotes
// `flag_name` and `value`.

// Parses `value` as NAME=FILE, where NAME is UTF-8 without a colon. If `is_name_optional`, a value
// that has no equals sign, or that is an existing path, is a FILE alone.
absl::StatusOr<DomainFile> ParseDomainFile(std::string_view flag_name, const std::string& value,
                                           bool is_name_optional);

// An item, as the user named it.
struct DomainItem {
  std::string domain_name;
  std::string item_id;
};

// Parses `value` as DOMAIN:ITEM, split at the first colon. Neither part may be empty.
absl::StatusOr<DomainItem> ParseDomainItem(std::string_view flag_name, const std::string& value);

}  // namespace bridgerec

#include "cli/flags/flag_values.h"

#include <cstddef>
#include <filesystem>
#include <system_error>

#include "core/base/status.h"
#include "core/base/string_util.h"

namespace bridgerec {
namespace {

// Returns true if `separator_index` was found in `value` and has text on both sides.
bool HasTwoParts(const std::string& value, size_t separator_index) {
  return separator_index != std::string::npos && separator_index > 0 &&
         separator_index + 1 < value.size();
}

}  // namespace

absl::StatusOr<DomainFile> ParseDomainFile(std::string_view flag_name, const std::string& value,
                                           bool is_name_optional) {
  const size_t equals_index = value.find('=');
  // A path may contain an equals sign, as in date=2024-03-31/.
  std::error_code error;
  if (is_name_optional &&
      (equals_index == std::string::npos || std::filesystem::exists(value, error))) {
    return DomainFile{"", value};
  }
  if (!HasTwoParts(value, equals_index)) {
    return InvalidArgumentError("{} {}: write it as NAME=FILE", flag_name, value);
  }
  DomainFile file = {value.substr(0, equals_index), value.substr(equals_index + 1)};
  if (!IsUtf8(file.name) || file.name.contains(':')) {
    return InvalidArgumentError("{} {}: NAME must be UTF-8, without a colon", flag_name, value);
  }
  return file;
}

absl::StatusOr<DomainItem> ParseDomainItem(std::string_view flag_name, const std::string& value) {
  const size_t colon_index = value.find(':');
  if (!HasTwoParts(value, colon_index)) {
    return InvalidArgumentError("{} {}: write it as DOMAIN:ITEM", flag_name, value);
  }
  return DomainItem{value.substr(0, colon_index), value.substr(colon_index + 1)};
}

}  // namespace bridgerec

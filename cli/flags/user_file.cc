#include "cli/flags/user_file.h"

#include <string_view>

#include "core/base/status.h"
#include "core/ingest/table/columns.h"
#include "core/ingest/table/row.h"
#include "core/ingest/table/table.h"

namespace bridgerec {

absl::StatusOr<std::vector<std::string>> ReadUserIds(const std::string& path,
                                                     const std::string& encoding) {
  std::vector<std::string> user_ids;
  const auto add_user = [&](const Row& row) -> absl::Status {
    ASSIGN_OR_RETURN(const std::string_view user_id, row.ReadId(Column::kUser));
    user_ids.emplace_back(user_id);
    return absl::OkStatus();
  };
  const Schema schema = Schema::ForList({Column::kUser}, /*is_header_optional=*/true);
  RETURN_IF_ERROR(ReadTable(path, schema, {.encoding = encoding}, add_user).status());
  return user_ids;
}

}  // namespace bridgerec

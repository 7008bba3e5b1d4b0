#include "cli/flags/catalog_flags.h"

#include "cli/flags/flag_values.h"
#include "core/base/status.h"
#include "core/ingest/table/columns.h"

namespace bridgerec {

void CatalogFlags::Declare(Flags& flags) {
  flags.AddOption(
      "--catalog [NAME=]FILE", catalog_values_,
      "Items with their title, categories, availability and parent, of one domain or all");
  flags.AddOption("--catalog-columns FIELD=COLUMN,...", columns_value_,
                  "Like --columns, for the catalog");
  flags.AddOption("--encoding NAME", table_options_.encoding,
                  "The encoding of files that are not UTF-8, such as windows-1252");
  flags.AddSwitch("--skip-bad-rows", table_options_.skip_bad_rows, "Count and skip malformed rows");
}

absl::Status CatalogFlags::Validate() {
  for (const std::string& value : catalog_values_) {
    ASSIGN_OR_RETURN(files_.emplace_back(),
                     ParseDomainFile("--catalog", value, /*is_name_optional=*/true));
  }
  if (columns_value_.empty()) return absl::OkStatus();
  const absl::StatusOr<ColumnChoices> choices = ParseColumnChoices(columns_value_);
  RETURN_IF_ERROR(AnnotateStatus("--catalog-columns", choices.status()));
  table_options_.column_choices = *choices;
  return absl::OkStatus();
}

void DeclarePrivacyFlags(Flags& flags, std::vector<std::string>& make_private,
                         std::vector<std::string>& make_public) {
  flags
      .AddOption("--private NAME", make_private,
                 "Domains and categories whose items no reason may name; saved in the store")
      .RequireUtf8();
  flags.AddOption("--public NAME", make_public, "Undo --private");
}

}  // namespace bridgerec

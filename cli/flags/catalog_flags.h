#pragma once

#include <string>
#include <vector>

#include <absl/status/status.h>

#include "cli/flags/flags.h"
#include "core/ingest/domain_file.h"
#include "core/ingest/table/table.h"

namespace bridgerec {

// The flags that name catalog files, and those that apply to reading any table. Const methods are
// thread-safe.
class CatalogFlags {
 public:
  // Declares the flags.
  void Declare(Flags& flags);

  // Parses --catalog and --catalog-columns into files() and table_options(). Returns
  // InvalidArgument if either is malformed.
  absl::Status Validate();

  const std::vector<DomainFile>& files() const { return files_; }
  const TableOptions& table_options() const { return table_options_; }

 private:
  std::vector<std::string> catalog_values_;
  std::string columns_value_;
  std::vector<DomainFile> files_;
  TableOptions table_options_;
};

// Declares --private and --public, which are parsed into `make_private` and `make_public`.
void DeclarePrivacyFlags(Flags& flags, std::vector<std::string>& make_private,
                         std::vector<std::string>& make_public);

}  // namespace bridgerec

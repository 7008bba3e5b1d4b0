#include "core/dataset/catalog.h"

#include <cstdio>
#include <filesystem>
#include <memory>
#include <print>
#include <string>

#include <nlohmann/json.hpp>

#include "cli/commands/command.h"
#include "cli/flags/catalog_flags.h"
#include "cli/flags/flags.h"
#include "cli/output/ingest_report.h"
#include "core/base/file.h"
#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/dataset/catalog_view.h"
#include "core/dataset/dataset.h"
#include "core/ingest/catalog_file.h"
#include "core/ingest/domain_file.h"
#include "core/ingest/ingest_report.h"
#include "core/store/catalog_store.h"
#include "core/store/store.h"
#include "core/store/version_info.h"
#include "core/store/writer.h"

namespace bridgerec {
namespace {

class CatalogCommand final : public Command {
 public:
  Help GetHelp() const override {
    return {"catalog", "Publish titles, categories and availability without training",
            "bridgerec catalog --store store --catalog stock.csv --update"};
  }

  void DeclareFlags(Flags& flags) override {
    flags.AddOption("--store DIR", store_path_, "The store that `train` published to")
        .MarkRequired();
    catalog_flags_.Declare(flags);
    DeclarePrivacyFlags(flags, change_.make_private, change_.make_public);
    flags.AddSwitch("--update", is_update_,
                    "The files have only changed rows; other rows and fields are kept");
    flags.AddSwitch("--force", change_.force, "Publish even if the catalog shrinks by over 30%");
    flags.AddJsonSwitch(use_json_);
  }

  absl::Status ValidateFlags() override {
    RETURN_IF_ERROR(catalog_flags_.Validate());
    if (!catalog_flags_.files().empty()) {
      change_.edit = [this](Catalog& catalog) { return ApplyFiles(catalog); };
    }
    if (!change_.empty()) return absl::OkStatus();
    return InvalidArgumentError("give --catalog FILE, --private NAME or --public NAME");
  }

  absl::Status Run() override {
    ASSIGN_OR_RETURN(const std::unique_ptr<StoreWriter> writer, StoreWriter::Open(store_path_));
    ASSIGN_OR_RETURN(const Dataset dataset, LoadLiveDomains(store_path_));
    for (const DomainFile& file : catalog_flags_.files()) {
      if (!file.name.empty() && dataset.FindDomain(file.name) == nullptr) {
        return InvalidArgumentError("--catalog {}: the model has no such domain", file.name);
      }
    }
    const std::filesystem::path catalog_path = std::filesystem::path(store_path_) / kCatalogFile;
    const absl::StatusOr<std::string> old_contents = ReadFile(catalog_path);
    ASSIGN_OR_RETURN(const StoredCatalog stored, PublishCatalog(*writer, change_, dataset));
    if (old_contents == ReadFile(catalog_path)) {
      std::println(stderr, "nothing in the catalog changed");
    }
    std::print(stderr, "{}",
               FormatCatalogCoverage(CatalogView(stored.catalog, dataset).ComputeCoverage()));
    PrintResult(stored);
    return absl::OkStatus();
  }

 private:
  // Merges the --catalog files into `catalog` with --update, and otherwise replaces its sections.
  absl::Status ApplyFiles(Catalog& catalog) const {
    Catalog replacement;
    for (const DomainFile& file : catalog_flags_.files()) {
      ASSIGN_OR_RETURN(const CatalogFileReport report,
                       is_update_
                           ? UpdateCatalog(file, catalog_flags_.table_options(), catalog)
                           : ReadCatalogFile(file, catalog_flags_.table_options(), replacement));
      std::print(stderr, "{}", FormatCatalogFileReport(report));
    }
    if (!is_update_) ReplaceSections(replacement, catalog_flags_.files(), catalog);
    return absl::OkStatus();
  }

  void PrintResult(const StoredCatalog& stored) const {
    if (use_json_) {
      const nlohmann::json json = {{"version", stored.version},
                                   {"items", stored.catalog.size()},
                                   {"private", stored.catalog.private_names}};
      std::println("{}", json.dump());
    } else {
      std::println("published catalog {} with {} to {}", stored.version,
                   FormatCount(stored.catalog.size(), "item"), store_path_);
    }
  }

  std::string store_path_;
  CatalogFlags catalog_flags_;
  CatalogChange change_;
  bool is_update_ = false;
  bool use_json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeCatalogCommand() { return std::make_unique<CatalogCommand>(); }

}  // namespace bridgerec

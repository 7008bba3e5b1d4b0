#include "cli/output/error_message.h"

#include <format>
#include <optional>
#include <utility>

#include "core/association/remedy.h"
#include "core/base/status.h"
#include "core/dataset/catalog_view.h"
#include "core/evaluation/remedy.h"
#include "core/ingest/remedy.h"
#include "core/ingest/table/remedy.h"
#include "core/pipeline/remedy.h"
#include "core/store/remedy.h"

namespace bridgerec {
namespace {

// Each overload returns the advice for one remedy, beginning with its separator from the message.

std::string FormatAdvice(const Remedy<EncodingRemedy>& remedy) {
  switch (remedy.kind) {
    case EncodingRemedy::kSetEncoding:
      if (remedy.argument.empty()) return "; name the file's encoding with --encoding";
      return std::format("; name the file's encoding, as in --encoding {}", remedy.argument);
    case EncodingRemedy::kCheckEncoding:
      return "; see --encoding";
  }
  std::unreachable();
}

std::string FormatAdvice(const Remedy<ColumnRemedy>& remedy) {
  switch (remedy.kind) {
    case ColumnRemedy::kChooseEventColumns:
      return std::format(". Give their names or positions with --columns {}", remedy.argument);
    case ColumnRemedy::kChooseCatalogColumns:
      return std::format(". Give their names or positions with --catalog-columns {}",
                         remedy.argument);
    case ColumnRemedy::kCorrectEventColumnChoice:
      return std::format(". Correct --columns {}", remedy.argument);
    case ColumnRemedy::kCorrectCatalogColumnChoice:
      return std::format(". Correct --catalog-columns {}", remedy.argument);
    case ColumnRemedy::kCheckAssumedColumns:
      return "; see --columns";
  }
  std::unreachable();
}

std::string FormatAdvice(const Remedy<IngestRemedy>& remedy) {
  switch (remedy.kind) {
    case IngestRemedy::kSetEventWeights:
      return ". Give each a weight with --event-weight TYPE=WEIGHT, or ignore the column with "
             "--columns type=";
    case IngestRemedy::kProvideItemDomains:
      return ". Name the column with --columns domain=..., or give a --catalog that has these "
             "items with a domain or categories";
    case IngestRemedy::kSelectDomains:
      return "; select some with --source and --target";
    case IngestRemedy::kChooseUserAndItemColumns:
      return ". Specify the order with --columns user=1,item=2 or --columns item=1,user=2";
    case IngestRemedy::kCheckRatingScale:
      return "; see --rating-scale";
    case IngestRemedy::kIgnoreCountsOrSetScale:
      return std::format(
          ". If they are counts, ignore them with --columns rating=; if they are ratings, give "
          "--rating-scale {}",
          remedy.argument);
  }
  std::unreachable();
}

std::string FormatAdvice(const Remedy<CatalogRemedy>& remedy) {
  switch (remedy.kind) {
    case CatalogRemedy::kNameDomain:
      return "; give --catalog NAME=FILE, or add a domain column";
  }
  std::unreachable();
}

std::string FormatAdvice(const Remedy<StoreRemedy>& remedy) {
  switch (remedy.kind) {
    case StoreRemedy::kUpdateOrForceCatalog:
      return ". For a file of changes use `bridgerec catalog --update`; if the other items are "
             "withdrawn, give --force";
    case StoreRemedy::kCheckCatalogColumns:
      return "; see --catalog-columns, or give --force";
    case StoreRemedy::kRepublishCatalog:
      return "; delete the corrupt catalog, then publish it in full, with its --private names";
    case StoreRemedy::kCorrectPrivateName:
      return std::format("; correct --private {}", remedy.argument);
    case StoreRemedy::kCorrectPublicName:
      return std::format("; correct --public {}", remedy.argument);
    case StoreRemedy::kRenamePrivateCategory:
      return std::format("; if it was renamed, give --private with the new name and --public {}",
                         remedy.argument);
  }
  std::unreachable();
}

std::string FormatAdvice(const Remedy<AssociationRemedy>& remedy) {
  switch (remedy.kind) {
    case AssociationRemedy::kLowerMaxLength:
      return "; lower --max-length";
    case AssociationRemedy::kRaiseMinSupport:
      return std::format("; --min-support {} or more works", remedy.argument);
  }
  std::unreachable();
}

std::string FormatAdvice(const Remedy<EvaluationRemedy>& remedy) {
  switch (remedy.kind) {
    case EvaluationRemedy::kListTestUsers:
      return "; --write-split lists the test users";
    case EvaluationRemedy::kUseSameSplit:
      return "; give the same flags as with --write-split";
  }
  std::unreachable();
}

std::string FormatAdvice(const Remedy<PipelineRemedy>& remedy) {
  switch (remedy.kind) {
    case PipelineRemedy::kUseReportedDomain:
      return "; the domains are listed above";
    case PipelineRemedy::kCompleteInputOrForce:
      return ". Check for a truncated export or a missing flag; --force trains anyway";
  }
  std::unreachable();
}

// Appends to `message` the advice for the remedy of type `Kind`, if `status` has one.
template <typename Kind>
void AppendAdvice(const absl::Status& status, std::string& message) {
  if (const std::optional<Remedy<Kind>> remedy = GetRemedy<Kind>(status)) {
    message += FormatAdvice(*remedy);
  }
}

}  // namespace

std::string FormatError(const absl::Status& status) {
  std::string message(GetMessage(status));
  AppendAdvice<EncodingRemedy>(status, message);
  AppendAdvice<ColumnRemedy>(status, message);
  AppendAdvice<IngestRemedy>(status, message);
  AppendAdvice<CatalogRemedy>(status, message);
  AppendAdvice<StoreRemedy>(status, message);
  AppendAdvice<AssociationRemedy>(status, message);
  AppendAdvice<EvaluationRemedy>(status, message);
  AppendAdvice<PipelineRemedy>(status, message);
  return message;
}

}  // namespace bridgerec

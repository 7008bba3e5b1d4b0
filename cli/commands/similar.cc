#include <cstdint>
#include <cstdio>
#include <memory>
#include <print>
#include <string>

#include "bridgerec/v1/recommendation.pb.h"
#include "cli/commands/command.h"
#include "cli/flags/flag_values.h"
#include "cli/flags/flags.h"
#include "cli/flags/list_flags.h"
#include "cli/flags/output_flags.h"
#include "cli/flags/query_backend.h"
#include "cli/output/row_writer.h"
#include "core/base/status.h"
#include "core/serving/recommender.h"

namespace bridgerec {
namespace {

class SimilarCommand final : public Command {
 public:
  Help GetHelp() const override {
    return {
        "similar", "List the items most similar to one item, in its own domain or another",
        "bridgerec similar --store store --target music --item \"movies:Lucky Summer (musical)\""};
  }

  void DeclareFlags(Flags& flags) override {
    backend_.Declare(flags);
    output_flags_.Declare(flags);
    flags.AddOption("--item DOMAIN:ITEM", item_value_, "The item").MarkRequired().RequireUtf8();
    flags.AddOption("--target NAME", target_domain_, "The domain to list (default: the item's)")
        .RequireUtf8();
    list_flags_.Declare(flags);
  }

  absl::Status ValidateFlags() override {
    RETURN_IF_ERROR(backend_.Validate());
    ASSIGN_OR_RETURN(const DomainItem item, ParseDomainItem("--item", item_value_));
    request_.set_target_domain(target_domain_);
    request_.set_domain(item.domain_name);
    request_.set_item_id(item.item_id);
    request_.set_include_titles(output_flags_.IncludesTitles(/*is_single_result=*/true));
    list_flags_.ApplyToRequest(request_);
    return absl::OkStatus();
  }

  absl::Status Run() override {
    RETURN_IF_ERROR(backend_.Open());
    ASSIGN_OR_RETURN(RowWriter writer,
                     output_flags_.OpenWriter(/*is_single_result=*/true,
                                              {"rank", "item", "score", "basis", "title"}));
    const auto fetch_page = [&](const v1::SimilarItemsRequest& request,
                                v1::SimilarItemsResponse& page) {
      return backend_.Call(
          [&](const auto& service) { return service.SimilarItems(request, page); });
    };
    v1::SimilarItemsResponse response;
    const absl::Status status = fetch_page(request_, response);
    if (absl::IsNotFound(status) && target_domain_.empty()) {
      return AnnotateStatus("give --target", status);
    }
    RETURN_IF_ERROR(status);
    RETURN_IF_ERROR(list_flags_.FetchRemainingPages(request_, response, fetch_page));
    ListFlags::WarnUnrecognized(response.unrecognized());
    if (response.unrecognized().item_id()) {
      std::println(stderr, "the model does not know {}, so these are best sellers", item_value_);
    }
    for (int64_t rank = 0; const v1::RecommendedItem& item : response.items()) {
      writer.WriteRow(
          {++rank, item.item_id(), item.score(), GetBasisName(response.basis()), item.title()});
    }
    return writer.Commit();
  }

 private:
  QueryBackend backend_;
  OutputFlags output_flags_;
  ListFlags list_flags_;
  std::string item_value_;
  std::string target_domain_;
  v1::SimilarItemsRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakeSimilarCommand() { return std::make_unique<SimilarCommand>(); }

}  // namespace bridgerec

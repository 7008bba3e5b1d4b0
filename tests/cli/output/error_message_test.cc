#include "cli/output/error_message.h"

#include <string>
#include <string_view>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/association/remedy.h"
#include "core/base/status.h"
#include "core/dataset/catalog_view.h"
#include "core/evaluation/remedy.h"
#include "core/ingest/remedy.h"
#include "core/pipeline/remedy.h"
#include "core/store/remedy.h"

namespace bridgerec {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

std::string FormatWithRemedy(auto kind, std::string_view argument = {}) {
  return FormatError(WithRemedy(absl::InvalidArgumentError("cause"), kind, argument));
}

TEST(ErrorMessageTest, ReturnsMessageAloneWithoutRemedy) {
  EXPECT_EQ(FormatError(absl::NotFoundError("cause")), "cause");
  EXPECT_EQ(FormatError(absl::OkStatus()), "");
}

TEST(ErrorMessageTest, AppendsAdviceToAnnotatedMessage) {
  const absl::Status status =
      WithRemedy(absl::InvalidArgumentError("cause"), AssociationRemedy::kLowerMaxLength);
  EXPECT_EQ(FormatError(AnnotateStatus("context", status)), "context: cause; lower --max-length");
}

TEST(ErrorMessageTest, NamesFlagsOfCatalogRemedies) {
  EXPECT_THAT(FormatWithRemedy(CatalogRemedy::kNameDomain), HasSubstr("--catalog NAME=FILE"));
  EXPECT_THAT(FormatWithRemedy(StoreRemedy::kUpdateOrForceCatalog),
              AllOf(HasSubstr("`bridgerec catalog --update`"), HasSubstr("--force")));
  EXPECT_THAT(FormatWithRemedy(StoreRemedy::kCheckCatalogColumns),
              AllOf(HasSubstr("--catalog-columns"), HasSubstr("--force")));
  EXPECT_THAT(FormatWithRemedy(StoreRemedy::kRepublishCatalog),
              AllOf(HasSubstr("delete the corrupt catalog"), HasSubstr("--private")));
  EXPECT_THAT(FormatWithRemedy(StoreRemedy::kCorrectPrivateName, "toys"),
              HasSubstr("--private toys"));
  EXPECT_THAT(FormatWithRemedy(StoreRemedy::kCorrectPublicName, "toys"),
              HasSubstr("--public toys"));
  EXPECT_THAT(FormatWithRemedy(StoreRemedy::kRenamePrivateCategory, "toys"),
              HasSubstr("--private with the new name and --public toys"));
}

TEST(ErrorMessageTest, NamesFlagsOfOtherRemedies) {
  EXPECT_THAT(FormatWithRemedy(IngestRemedy::kCheckRatingScale), HasSubstr("--rating-scale"));
  EXPECT_THAT(FormatWithRemedy(AssociationRemedy::kRaiseMinSupport, "0.02"),
              HasSubstr("--min-support 0.02 or more"));
  EXPECT_THAT(FormatWithRemedy(EvaluationRemedy::kListTestUsers),
              HasSubstr("--write-split lists the test users"));
  EXPECT_THAT(FormatWithRemedy(EvaluationRemedy::kUseSameSplit),
              HasSubstr("the same flags as with --write-split"));
  EXPECT_THAT(FormatWithRemedy(PipelineRemedy::kUseReportedDomain), HasSubstr("listed above"));
  EXPECT_THAT(FormatWithRemedy(PipelineRemedy::kCompleteInputOrForce),
              HasSubstr("--force trains anyway"));
}

}  // namespace
}  // namespace bridgerec

#include "core/base/status.h"

#include <cstdint>

#include <gmock/gmock.h>

#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

enum class FirstRemedy : uint8_t { kRetry, kForce };
enum class SecondRemedy : uint8_t { kRename };

TEST(StatusTest, AnnotationKeepsCodeAndRemedy) {
  const absl::Status status = AnnotateStatus(
      "a.csv:3", WithRemedy(InvalidArgumentError("bad {}", 7), FirstRemedy::kForce, "1:5"));
  EXPECT_THAT(status, IsInvalidArgument("a.csv:3: bad 7"));
  EXPECT_THAT(status, HasRemedy(FirstRemedy::kForce));
  EXPECT_EQ(GetRemedy<FirstRemedy>(status).value().argument, "1:5");
}

TEST(StatusTest, RemediesOfDifferentEnumsAreDistinct) {
  const absl::Status status = WithRemedy(absl::NotFoundError("x"), FirstRemedy::kRetry);
  EXPECT_THAT(status, HasRemedy(FirstRemedy::kRetry));
  EXPECT_FALSE(GetRemedy<SecondRemedy>(status).has_value());
}

TEST(StatusTest, OkStatusTakesNoContextOrRemedy) {
  EXPECT_EQ(AnnotateStatus("a.csv", WithRemedy(absl::OkStatus(), SecondRemedy::kRename)),
            absl::OkStatus());
}

}  // namespace
}  // namespace bridgerec

#include "cli/flags/flag_values.h"

#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::FieldsAre;

TEST(FlagValuesTest, SplitsDomainFileAtFirstEqualsSign) {
  EXPECT_THAT(ValueOrThrow(ParseDomainFile("--domain", "music=date=1/a.csv", false)),
              FieldsAre("music", "date=1/a.csv"));
  for (const std::string value : {"a.csv", "=a.csv", "music=", "a:b=a.csv"}) {
    EXPECT_THAT(ParseDomainFile("--domain", value, false).status(),
                IsInvalidArgument("--domain " + value));
  }
}

TEST(FlagValuesTest, PrefersExistingPathIfNameIsOptional) {
  const TempDirectory temp_directory;
  const std::string path = temp_directory.WriteFile("date=1.csv", "");
  EXPECT_THAT(ValueOrThrow(ParseDomainFile("--catalog", path, true)), FieldsAre("", path));
}

TEST(FlagValuesTest, SplitsDomainItemAtFirstColon) {
  EXPECT_THAT(ValueOrThrow(ParseDomainItem("--item", "music:a:b")), FieldsAre("music", "a:b"));
  for (const std::string value : {"a", ":a", "music:"}) {
    EXPECT_THAT(ParseDomainItem("--item", value).status(), IsInvalidArgument("--item " + value));
  }
}

}  // namespace
}  // namespace bridgerec

#include "core/ingest/table/time_parser.h"

#include <optional>

#include <gtest/gtest.h>

namespace bridgerec {
namespace {

TEST(TimeParserTest, ParsesCommonFormatsOfOneInstant) {
  for (const char* text :
       {"1711891800", "1711891800.25", "1711891800000", "1711891800000000000",
        "2024-03-31T13:30:00Z", "2024-03-31 15:30:00.123+02:00", "2024/3/31 13:30",
        "31.03.2024 13:30:00", "31 Mar 2024 1:30 PM", "March 31, 2024 08:30 -0500",
        "Sun, 31 Mar 2024 13:30:00 GMT", "31-MAR-24 13:30", "20240331133000", "202403311330",
        "20240331T153000+0200"}) {
    EXPECT_EQ(ParseTime(text).day_first, 1711891800) << text;
    EXPECT_EQ(ParseTime(text).month_first, 1711891800) << text;
  }
}

TEST(TimeParserTest, ReturnsEachValidOrderOfDayAndMonth) {
  EXPECT_EQ(ParseTime("02/01/1970").day_first, 86'400);
  EXPECT_EQ(ParseTime("02/01/1970").month_first, 31 * 86'400);
  EXPECT_EQ(ParseTime("13/01/1970").day_first, 12 * 86'400);
  EXPECT_EQ(ParseTime("13/01/1970").month_first, std::nullopt);
}

}  // namespace
}  // namespace bridgerec

#include "core/base/number_format.h"

#include <gtest/gtest.h>

namespace bridgerec {
namespace {

TEST(NumberFormatTest, WritesShortestDigitsOfOwnType) {
  EXPECT_EQ(FormatShortestDecimal(0.1F), "0.1");
  EXPECT_EQ(FormatShortestDecimal(static_cast<double>(0.1F)), "0.10000000149011612");
  EXPECT_EQ(FormatShortestDecimal(0.0F), "0");
  EXPECT_EQ(FormatShortestDecimal(-4.0F), "-4");
  EXPECT_EQ(FormatShortestDecimal(123456792.0F), "123456790");
}

TEST(NumberFormatTest, UsesScientificNotationOnlyForExtremeMagnitudes) {
  EXPECT_EQ(FormatShortestDecimal(1e-4F), "0.0001");
  EXPECT_EQ(FormatShortestDecimal(9.9e-5F), "9.9e-05");
  EXPECT_EQ(FormatShortestDecimal(1e5F), "100000");
  EXPECT_EQ(FormatShortestDecimal(1e15), "1000000000000000");
  EXPECT_EQ(FormatShortestDecimal(1e16), "1e+16");
}

TEST(NumberFormatTest, WidensFloatWithoutAddingDigits) {
  EXPECT_EQ(WidenShortestDecimal(0.02F), 0.02);
  EXPECT_EQ(WidenShortestDecimal(-7.723717F), -7.723717);
}

}  // namespace
}  // namespace bridgerec

#include "core/ingest/table/csv_text.h"

#include <gtest/gtest.h>

namespace bridgerec {
namespace {

TEST(CsvTextTest, EscapesFormulasButNotNumbers) {
  EXPECT_EQ(FormatCsvCell("=1+1"), "'=1+1");
  EXPECT_EQ(FormatCsvCell("-2+3"), "'-2+3");
  EXPECT_EQ(FormatCsvCell("-42"), "-42");
  EXPECT_EQ(FormatCsvCell("'til dawn"), "'til dawn");
}

}  // namespace
}  // namespace bridgerec

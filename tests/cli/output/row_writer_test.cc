#include "cli/output/row_writer.h"

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using namespace std::string_view_literals;
using Format = RowWriter::Format;

constexpr std::optional<float> kNoValue;

// Returns the file that a RowWriter produces from `rows`.
std::string WriteRows(Format format, const std::vector<std::string>& column_names,
                      std::initializer_list<std::initializer_list<RowWriter::Cell>> rows) {
  const TempDirectory temp_directory;
  RowWriter writer = ValueOrThrow(RowWriter::Open(temp_directory / "rows", format, column_names));
  for (const auto& row : rows) writer.WriteRow(row);
  ThrowIfError(writer.Commit());
  return ReadFileOrEmpty(temp_directory / "rows");
}

std::string WriteSampleRows(Format format) {
  return WriteRows(format, {"user", "", "rank", "rating", "score", "known"},
                   {{"a,b"sv, "omitted"sv, int64_t{1}, kNoValue, 0.1F, true},
                    {"c\td"sv, 0.5F, int64_t{2}, kNoValue, 4.0F, false}});
}

TEST(RowWriterTest, WritesCsv) {
  EXPECT_EQ(WriteSampleRows(Format::kCsv),
            "user,rank,rating,score,known\n\"a,b\",1,,0.1,true\n\"c\td\",2,,4,false\n");
}

TEST(RowWriterTest, WritesJsonInColumnOrderWithShortestFloats) {
  EXPECT_EQ(WriteSampleRows(Format::kJson), R"([
{"user":"a,b","rank":1,"rating":null,"score":0.1,"known":true},
{"user":"c\td","rank":2,"rating":null,"score":4,"known":false}
]
)");
}

TEST(RowWriterTest, WritesTableWithoutEmptyColumns) {
  EXPECT_EQ(WriteSampleRows(Format::kTable),
            "user  rank  score   known\na,b   1     0.1000  true\nc d   2     4.0000  false\n");
}

TEST(RowWriterTest, PreservesJsonStringsThatResembleMembers) {
  const nlohmann::ordered_json reasons = {{"score", nullptr}};
  for (const std::string_view text : {R"("score":null)"sv, "score"sv, ":null"sv, R"(\)"sv}) {
    const auto rows = nlohmann::ordered_json::parse(
        WriteRows(Format::kJson, {"user", "score", "reasons"}, {{text, 0.25F, &reasons}}));
    EXPECT_EQ(rows.at(0),
              (nlohmann::ordered_json{{"user", text}, {"score", 0.25}, {"reasons", reasons}}));
  }
}

TEST(RowWriterTest, WritesValidOutputWithoutRows) {
  EXPECT_EQ(WriteRows(Format::kCsv, {"user", "", "item"}, {}), "user,item\n");
  EXPECT_EQ(WriteRows(Format::kJson, {"user"}, {}), "[]\n");
}

}  // namespace
}  // namespace bridgerec

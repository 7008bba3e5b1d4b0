#include "core/ingest/table/table.h"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <format>
#include <map>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <archive.h>
#include <archive_entry.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "cli/output/error_message.h"
#include "cli/output/ingest_report.h"
#include "core/base/status.h"
#include "core/ingest/table/columns.h"
#include "core/ingest/table/remedy.h"
#include "core/ingest/table/row.h"
#include "tests/support/advice/advice_matcher.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

using Strings = std::vector<std::string>;

class TableTest : public ::testing::Test {
 protected:
  // Returns each row of the table at `path` as "USER|ITEM|RATING", and sets report_.
  absl::StatusOr<Strings> ReadPath(const std::string& path) {
    Strings rows;
    const auto add_row = [&](const Row& row) -> absl::Status {
      ASSIGN_OR_RETURN(const std::string_view item_id, row.ReadId(Column::kItem));
      rows.push_back(std::format("{}|{}|{}", row[Column::kUser], item_id, row[Column::kRating]));
      return absl::OkStatus();
    };
    ASSIGN_OR_RETURN(report_, ReadTable(path, schema_, options_, add_row));
    return rows;
  }

  absl::StatusOr<Strings> ReadText(const std::string& text) {
    return ReadPath(temp_directory_.WriteFile("t.csv", text));
  }

  std::string CompressText(const std::string& text, int (*add_filter)(archive*)) const {
    archive* writer = archive_write_new();
    add_filter(writer);
    archive_write_set_format_raw(writer);
    archive_write_open_filename(writer, (temp_directory_ / "compressed").c_str());
    archive_entry* entry = archive_entry_new();
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_write_header(writer, entry);
    archive_write_data(writer, text.data(), text.size());
    archive_entry_free(entry);
    archive_write_free(writer);
    return ReadFileOrEmpty(temp_directory_ / "compressed");
  }

  const TempDirectory temp_directory_;
  Schema schema_ = Schema::ForEvents();
  TableOptions options_;
  TableReport report_;
};

TEST_F(TableTest, ReadsCommonExportFormats) {
  for (const char* text :
       {"007,-42,4\n", "007::-42::4::964982703\n", "Exported today\n\n007\t-42\t4\t964982703\n",
        "user_id:token\titem_id:token\trating:float\n007\t-42\t4\n",
        "\"User-ID\";\"ISBN\";\"Book-Rating\"\n\"007\";\"-42\";\"4\"\n",
        "ITEM_ID,Price,visitorid,Stars\n-42,9,007,4\n",
        R"({"overall": 4, "style": {"a": [1]}, "reviewerID": "007", "asin": -42})",
        "\n{\"asin\":\"x\",\"parent_asin\":\"-42\",\"user_id\":\"007\",\"rating\":4}\r\n\r\n"}) {
    EXPECT_THAT(ValueOrThrow(ReadText(text)), ElementsAre("007|-42|4")) << text;
  }
  EXPECT_THAT(ValueOrThrow(ReadText("B00005N7P0,AH2IFH762VY5U,5.0,1005177600\n")),
              ElementsAre("AH2IFH762VY5U|B00005N7P0|5.0"));
  EXPECT_THAT(ValueOrThrow(ReadText("auth0|17,a,5\n")), ElementsAre("auth0|17|a|5"));
  EXPECT_THAT(ValueOrThrow(ReadText("user,item\nu,\"12\\\" single\"\n")),
              ElementsAre("u|12\" single|"));
  EXPECT_THAT(ValueOrThrow(ReadText("7;8;4,5\n7;9;3,5\n")), ElementsAre("7|8|4,5", "7|9|3,5"));
  EXPECT_THAT(
      ValueOrThrow(ReadText(
          "{\"user\":18446744073709551615,\"item\":1}\n{\"rating\":2,\"item\":2,\"user\":null}\n")),
      ElementsAre("18446744073709551615|1|", "|2|2"));
}

TEST_F(TableTest, AppliesColumnChoices) {
  const std::string text = "Artikel;Kunde;Note\n1;2;3\n";
  EXPECT_THAT(ReadText(text).status(),
              IsInvalidArgumentWithAdvice("the file has \"Artikel\", \"Kunde\", \"Note\". Give "
                                          "their names or positions with --columns"));
  for (const char* choices : {"user=kunde,item=Artikel,rating=3", "user=2,item=1,rating=3"}) {
    options_.column_choices = ValueOrThrow(ParseColumnChoices(choices));
    EXPECT_THAT(ValueOrThrow(ReadText(text)), ElementsAre("2|1|3")) << choices;
  }
  EXPECT_THAT(ValueOrThrow(ReadText("1,2,3,4,5\n")), ElementsAre("2|1|3"));
  options_.column_choices = ValueOrThrow(ParseColumnChoices("rating="));
  EXPECT_THAT(ValueOrThrow(ReadText("user,item,rating\n1,2,3\n")), ElementsAre("1|2|"));
  EXPECT_THAT(ValueOrThrow(ReadText("1,2,3\n")), ElementsAre("1|2|"));
  options_.column_choices = ValueOrThrow(ParseColumnChoices("time=when"));
  EXPECT_THAT(ReadText("user,item\n1,2\n").status(),
              AllOf(IsInvalidArgument("time=when: there is no such column"),
                    IsInvalidArgumentWithAdvice("--columns time=when")));
}

TEST_F(TableTest, MissingColumnAdviceDependsOnSchema) {
  const std::string text = "Artikel,title,rank\n1,One,1\n";
  schema_ = Schema::ForList({Column::kRank, Column::kItem});
  EXPECT_THAT(ReadText(text).status(), IsInvalidArgument("Add or rename it"));
  const absl::Status status = ReadText(text).status();
  EXPECT_EQ(FormatError(status), GetMessage(status));
  schema_ = Schema::ForCatalog();
  EXPECT_THAT(ReadText(text).status(), IsInvalidArgumentWithAdvice("--catalog-columns item=..."));
  options_.column_choices = {{Column::kItem, "Nummer"}};
  EXPECT_THAT(ReadText(text).status(),
              IsInvalidArgumentWithAdvice("--catalog-columns item=Nummer"));
}

TEST_F(TableTest, ReadsEveryIdOfOneColumnList) {
  for (const auto& [text, expected_ids] :
       std::map<std::string, Strings>{{"c2\nbuyer\nauth0|3\n", {"c2", "buyer", "auth0|3"}},
                                      {"ann@example.com\nc2\n", {"ann@example.com", "c2"}},
                                      {"To be erased\nuser\nc2\n", {"c2"}}}) {
    Strings ids;
    const auto add_id = [&](const Row& row) {
      ids.emplace_back(row[Column::kUser]);
      return absl::OkStatus();
    };
    ValueOrThrow(ReadTable(temp_directory_.WriteFile("list", text),
                           Schema::ForList({Column::kUser}, /*is_header_optional=*/true), {},
                           add_id));
    EXPECT_EQ(ids, expected_ids);
  }
}

TEST_F(TableTest, DecodesByByteOrderMarkOrEncodingOption) {
  std::string utf16_text = "\xFF\xFE";
  for (const char c : std::string("user,item\nu,caf\xE9\n")) utf16_text += {c, '\0'};
  EXPECT_THAT(ValueOrThrow(ReadText(utf16_text)), ElementsAre("u|café|"));
  EXPECT_THAT(ReadText(utf16_text.substr(2)).status(),
              IsInvalidArgumentWithAdvice("--encoding utf-16le"));
  EXPECT_THAT(ReadText("user,item\nu,caf\xE9\n").status(),
              IsInvalidArgumentWithAdvice("--encoding windows-1252"));
  options_.encoding = "windows-1252";
  EXPECT_THAT(ValueOrThrow(ReadText("user,item\nu,caf\xE9\n")), ElementsAre("u|café|"));
  EXPECT_THAT(ValueOrThrow(ReadText(utf16_text)), ElementsAre("u|café|"));
  options_.encoding = "klingon";
  EXPECT_THAT(ReadText("user,item\n").status(),
              IsInvalidArgumentWithAdvice("klingon: there is no such encoding; see --encoding"));
}

TEST_F(TableTest, RowErrorCarriesEncodingAndColumnRemedies) {
  EXPECT_THAT(
      ReadText("u1,caf\xE9\n").status(),
      AllOf(HasRemedy(EncodingRemedy::kSetEncoding), HasRemedy(ColumnRemedy::kCheckAssumedColumns),
            IsInvalidArgumentWithAdvice("--encoding windows-1252; see --columns")));
}

TEST_F(TableTest, RejectsTruncatedOrCorruptArchive) {
  std::string text = "user,item\n";
  for (int row = 0; row < 60'000; ++row) text += std::format("u{},i{}\n", row, row * 7919 % 1000);
  options_.skip_bad_rows = true;
  for (const auto add_filter : {archive_write_add_filter_gzip, archive_write_add_filter_zstd,
                                archive_write_add_filter_xz, archive_write_add_filter_bzip2}) {
    const std::string compressed = CompressText(text, add_filter);
    EXPECT_EQ(ValueOrThrow(ReadText(compressed + compressed)).size(), 120'000);
    for (const size_t length : {compressed.size() / 2, compressed.size() - 3}) {
      EXPECT_THAT(ReadText(compressed.substr(0, length)).status(),
                  IsInvalidArgument("corrupt or truncated"));
    }
  }
  std::string compressed = CompressText(text, archive_write_add_filter_gzip);
  compressed[compressed.size() - 6] ^= 1;  // In the checksum.
  EXPECT_THAT(ReadText(compressed).status(), IsInvalidArgument("corrupt"));
}

TEST_F(TableTest, ReadsPartFilesOfDirectoryInOrder) {
  std::filesystem::create_directories(temp_directory_ / "parts/_temporary");
  temp_directory_.WriteFile("parts/part-0.csv", "item,user\n1,2\n");
  temp_directory_.WriteFile("parts/part-1.csv", "");
  temp_directory_.WriteFile("parts/part-2.csv.gz",
                            CompressText("3,4\n", archive_write_add_filter_gzip));
  temp_directory_.WriteFile("parts/part-3.csv", "user,item\n6,5\n");
  for (const char* ignored_name : {"_SUCCESS", ".part-0.csv.crc", "_temporary/part-9.csv"}) {
    temp_directory_.WriteFile(std::string("parts/") + ignored_name, "7,8\n");
  }
  EXPECT_THAT(ValueOrThrow(ReadPath(temp_directory_ / "parts")),
              ElementsAre("2|1|", "4|3|", "6|5|"));
}

TEST_F(TableTest, ExplainsUnsupportedFiles) {
  for (const auto& [text, expected_message] :
       {std::pair("PAR1\x15\x04", "Parquet"),
        {"PK\x03\x04", "Save As"},
        {"[{\"user\":1}]", "jq"},
        {"1,2,3,4,5\n", "5 columns and no header"},
        {"user,item\nu,8.12E+18\n", "rounded by a spreadsheet"},
        {"user,item,rating\nu,a,1\nu,b", "may be truncated"}}) {
    EXPECT_THAT(ReadText(text).status(), IsInvalidArgument(expected_message));
  }
}

TEST_F(TableTest, SkipsBadRowsOnlyOnRequestAndNeverUnclosedQuote) {
  const std::string text = "user,item\nu,a\nu,b,c\nu,\"d\"e\nu,f\n";
  EXPECT_THAT(ReadText(text).status(), IsInvalidArgument("t.csv:3: the row has 3 cells"));
  options_.skip_bad_rows = true;
  EXPECT_THAT(ValueOrThrow(ReadText(text)), ElementsAre("u|a|", "u|f|"));
  EXPECT_THAT(FormatCatalogFileReport({.table = report_}),
              HasSubstr("2 bad rows; the first is " + temp_directory_ / "t.csv:3"));
  EXPECT_THAT(ValueOrThrow(ReadText("{\"user\":1,\"item\":2}\n{\"user\":\n")), ElementsAre("1|2|"));
  EXPECT_THAT(ReadText("user,item\nu,\"a\nu,b\n").status(),
              IsInvalidArgument("t.csv:2: a quote opens"));
}

// Some files are longer than a chunk of InputFile, so line endings also span chunks.
TEST_F(TableTest, ReadsRandomTableInEveryDialect) {
  std::mt19937 random(1);
  const auto pick_one = [&](const Strings& values) { return values[random() % values.size()]; };
  for (int trial = 0; trial < 150; ++trial) {
    const std::string delimiter = pick_one({",", ";", "\t", "|"});
    const std::string line_ending = pick_one({"\n", "\r\n", "\r"});
    std::vector<int> column_order = {0, 1, 2, 3};
    std::ranges::shuffle(column_order, random);
    std::string text = pick_one({"", "\xEF\xBB\xBF"}) +
                       pick_one({"", std::format("Sales, 2024{0}{0}", line_ending)});
    const auto append_row = [&](const Strings& cells) {
      for (const int column_index : column_order) {
        const std::string& cell = cells[column_index];
        const bool is_quoted =
            cell.find_first_of(",;|\n") != std::string::npos || random() % 4 == 0;
        text += std::format("{1}{0}{1}{2}", cell, is_quoted ? "\"" : "",
                            column_index == column_order.back() ? line_ending : delimiter);
      }
      if (random() % 10 == 0) text += pick_one({"", delimiter}) + line_ending;
    };
    append_row({pick_one({"user", "Customer ID", "USER_ID"}), pick_one({"item", "SKU", "movieId"}),
                "Rating", "note"});
    Strings expected_rows(trial % 50 == 0 ? 30'000 : 1 + random() % 20);
    for (std::string& row : expected_rows) {
      const Strings cells = {pick_one({"007", "-1", "Ж", "a b"}),
                             pick_one({"a,b", "x;y", "p|q", "9"}), pick_one({"", "4,5", "3"}),
                             pick_one({"", "two\nlines", "ok"})};
      append_row(cells);
      row = std::format("{}|{}|{}", cells[0], cells[1], cells[2]);
    }
    ASSERT_EQ(ValueOrThrow(ReadText(text)), expected_rows) << text.substr(0, 500);
  }
}

}  // namespace
}  // namespace bridgerec

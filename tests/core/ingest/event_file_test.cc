#include "core/ingest/event_file.h"

#include <cstddef>
#include <cstdint>
#include <format>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/dataset/event.h"
#include "core/ingest/ingest_report.h"
#include "core/ingest/table/csv_text.h"
#include "tests/support/advice/advice_matcher.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;

absl::StatusOr<EventFile> ReadText(const std::string& text, const EventOptions& options = {}) {
  const TempDirectory temp_directory;
  return ReadEventFile(temp_directory.WriteFile("music.csv", text), options);
}

// Returns each event of `text` as "USER|ITEM|RATING|TIME", with -1 for no time.
std::vector<std::string> ReadRows(const std::string& text) {
  const EventFile file = ValueOrThrow(ReadText(text));
  std::vector<std::string> rows;
  rows.reserve(file.events.size());
  for (size_t event_index = 0; const Event& event : file.events) {
    rows.push_back(std::format("{}|{}|{}|{}", file.user_ids[file.user_indexes[event_index++]],
                               file.item_ids[event.item_index.value()], event.rating,
                               event.is_timed() ? int64_t{event.time} : -1));
  }
  return rows;
}

TEST(EventFileTest, ReadsSameRowsInEveryFormat) {
  for (const std::string& text : std::vector<std::string>{
           "user,item,rating,timestamp\n007,a,4.5,1711843200\n7,b,1,1709251200\n",
           "user,item,rating,date\n007,a,4.5,45382\n7,b,1,45352\n",
           "\"user\";\"item\";\"rating\";\"date\"\n\"007\";\"a\";4.5;20240331\n7;b;1;20240301\n",
           "\xEF\xBB\xBFuser,item,rating,timestamp\r\n007,a,4.5,1711843200\r\n7,b,1,1709251200",
           "user\titem\trating\ttimestamp\r007\ta\t4.5\t1711843200000\r7\tb\t1\t1709251200000\r",
           "Orders, 2024\n\nUSER;Item;Rating;Date\n;;;\n007;a;4,5;31.03.2024\n\n7;b;1;01.03.2024\n",
           "Stars|Price|SKU|Customer ID|Date\n4.5|9|a|007|3/31/2024\n1|9|b|7|3/1/2024\n",
           ("user,item,rating,date,\n\"007\", a "
            ",\"4,5\",31/03/24,\nuser,item,rating,date,\n7,b,1,01/03/24\n"),
       }) {
    EXPECT_THAT(ReadRows(text), ElementsAre("007|a|4.5|1711843200", "7|b|1|1709251200")) << text;
  }
}

TEST(EventFileTest, RatingsAndTimesAreOptional) {
  EXPECT_THAT(ReadRows("user,item\nu,12\" single\n"), ElementsAre("u|12\" single|nan|-1"));
  EXPECT_THAT(ReadRows("user,item,timestamp\nu,a,5\n"), ElementsAre("u|a|nan|5"));
  EXPECT_THAT(ReadRows("user,item,rating,time\nu,a,,NULL\nu,b,2\n"),
              ElementsAre("u|a|nan|-1", "u|b|2|-1"));
  EXPECT_THAT(ReadRows("user,item,quantity,price\nu,a,3,4\n"), ElementsAre("u|a|nan|-1"));
}

TEST(EventFileTest, CountsAndDropsRowsWithoutUser) {
  const EventFile file = ValueOrThrow(ReadText("user,item\n,a\nNULL,b\n\\N,c\nu,d\n"));
  EXPECT_EQ(file.report.dropped_row_counts.at(DropReason::kMissingUser), 3);
  EXPECT_EQ(file.events.size(), 1);
}

TEST(EventFileTest, LaterDateResolvesOrderOfEarlierDates) {
  EXPECT_THAT(ReadRows("user,item,date\nu,a,01/02/1970\nu,b,01/13/1970\n"),
              ElementsAre("u|a|nan|86400", "u|b|nan|1036800"));
}

TEST(EventFileTest, ErrorsNameLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"user,item,stars\r\n\r\nu,a,five\r\n",
       R"(music.csv:3: rating "five" is not a number (column 3, "stars"))"},
      {"user,item,note,rating\nu,a,\"two\nlines\",1\nu,b,,inf\n", "music.csv:4: rating"},
      {"user,item,rating\nu,a,1711843200\n", "beyond the limit"},
      {"user,item\nu,\n", "music.csv:2: item \"\" is missing"},
      {"user\titem\ttitle\nu\ta\t\"Heroes\" single\nv\tb\t12\"\n",
       "music.csv:2: text follows the quote"},
      {"user,item\nu,a,b\n", "3 cells and the header 2"},
      {"user,item\nu,\"a\nv,b\n", "music.csv:2: a quote opens"},
      {"user,item\nu,caf\xE9\n", "is not UTF-8"},
      {"user,item\nu," + std::string(513, 'x'), "longer than 512 bytes"},
      {"user,item\nu,\"" + std::string(3 << 20, 'x'), "line 2 is longer than"},
      {"user,item,date\nu,a,03/04/2024\n", "day or the month first"},
      {"user,item,date\nu,a,13/04/2024\nu,b,04/13/2024\n", "music.csv:3:"},
      {"user,item,date\nu,a,2023-02-30\n", "nor a date"},
      {"user,item,Item\nu,a,b\n", "two columns are named"},
      {"who,item\nu,a\n", "no column is named user"},
      {"user,item\n", "no row has a user and an item"},
      {"", "the file is empty"},
  };
  for (const auto& [text, expected_message] : cases) {
    EXPECT_THAT(ReadText(text).status(), IsInvalidArgument(expected_message));
  }
  EXPECT_THAT(ReadEventFile("/no/such.csv").status(),
              IsInvalidArgument("/no/such.csv: cannot read: No such"));
}

TEST(EventFileTest, DerivedErrorsKeepRemedyOfRow) {
  EXPECT_THAT(ReadText("user,item\nu,caf\xE9\n", {.table = {.skip_bad_rows = true}}).status(),
              AllOf(IsInvalidArgument("the first bad row is"),
                    IsInvalidArgumentWithAdvice("--encoding windows-1252")));
  EXPECT_THAT(
      ReadText("u,a,5,13/04/2024\nu,b,5,04/13/2024\n").status(),
      AllOf(IsInvalidArgument("opposite order"), IsInvalidArgumentWithAdvice("see --columns")));
}

TEST(EventFileTest, ReadsBackAnyIdFromFormatCsvCell) {
  std::mt19937 random(1);
  const std::string alphabet = "a1 ,;|\"'=+-@";
  std::vector<std::string> expected_rows;
  std::string text = "user,item\n";
  for (int row = 0; row < 2000; ++row) {
    std::string id(1 + random() % 5, ' ');
    for (char& c : id) c = alphabet[random() % alphabet.size()];
    text += std::format("{0},{0}\n", FormatCsvCell(id));
    expected_rows.push_back(std::format("{0}|{0}|nan|-1", id));
  }
  EXPECT_EQ(ReadRows(text), expected_rows);
}

}  // namespace
}  // namespace bridgerec

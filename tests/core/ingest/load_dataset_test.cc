#include "core/ingest/load_dataset.h"

#include <algorithm>
#include <format>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "cli/output/ingest_report.h"
#include "core/base/thread_pool.h"
#include "core/dataset/catalog.h"
#include "core/dataset/catalog_view.h"
#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/ingest/dataset_options.h"
#include "core/ingest/table/columns.h"
#include "tests/support/advice/advice_matcher.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

using CsvByDomain = std::map<std::string, std::string>;
using WeightByItem = std::map<std::string, float>;

// Returns `row_count` rows from `row_format`, whose argument 0 is the row's index and argument 1
// cycles from 1 to 5.
std::string GenerateRows(int row_count, const std::string& row_format) {
  std::string text;
  for (int row_index = 0; row_index < row_count; ++row_index) {
    const int rating = 1 + row_index % 5;
    text += std::vformat(row_format, std::make_format_args(row_index, rating));
  }
  return text;
}

class LoadDatasetTest : public ::testing::Test {
 protected:
  absl::StatusOr<LoadResult> LoadCsv(const CsvByDomain& csv_by_domain,
                                     const std::string& catalog_csv = "") {
    DatasetOptions options = options_;
    for (const auto& [name, csv] : csv_by_domain) {
      options.event_files.push_back({name, temp_directory_.WriteFile(name + ".csv", csv)});
    }
    if (!catalog_csv.empty()) {
      options.catalog_files = {{"", temp_directory_.WriteFile("catalog.csv", catalog_csv)}};
    }
    return LoadDataset(options, ThreadPool(1));
  }

  // Returns the weight of each item in the first user's history.
  WeightByItem LoadWeights(const std::string& csv) {
    const Dataset dataset = ValueOrThrow(LoadCsv({{"a", csv}})).dataset;
    WeightByItem weights;
    for (const Event& event : dataset.histories[0]) {
      weights[std::string(dataset.domains[0].GetItemId(event.item_index))] = event.weight;
    }
    return weights;
  }

  std::string LoadReportText(const CsvByDomain& csv_by_domain,
                             const std::string& catalog_csv = "") {
    return FormatIngestReport(ValueOrThrow(LoadCsv(csv_by_domain, catalog_csv)).report);
  }

  const TempDirectory temp_directory_;
  DatasetOptions options_;
};

TEST_F(LoadDatasetTest, WeightsEventsByTypeAndZeroesNegativeFeedback) {
  const std::string csv =
      "user,item,event,time\nu,a,View,1\nu,b,view,1\nu,b,add_to_cart,2\nu,c,purchase,1\n"
      "u,c,view,2\nu,d,refund,2\nu,d,purchase,1\nu,d,view,3\nu,e,return,1\nu,e,purchase,2\n"
      "u,f,share,1\nu,,search,1\nu,g,impression,1\n";
  EXPECT_EQ(LoadWeights(csv),
            (WeightByItem{{"a", 0.25F}, {"b", 0.6F}, {"c", 1}, {"d", 0}, {"e", 1}}));
  ThrowIfError(options_.event_options.event_types.SetWeight("share", 0.5));
  ThrowIfError(options_.event_options.event_types.SetWeight("view", 0));
  EXPECT_EQ(LoadWeights(csv),
            (WeightByItem{{"b", 0.6F}, {"c", 1}, {"d", 0}, {"e", 1}, {"f", 0.5F}}));

  EXPECT_EQ(
      LoadWeights("user,item,qty,status\nu,a,9,shipped\nu,b,-1,\nu,b,1,\nu,c,1,wc-cancelled\n"),
      (WeightByItem{{"a", 1}, {"b", 0}, {"c", 0}}));
  EXPECT_EQ(LoadWeights("user,item,rating\nu,a,1\nu,b,0\nu,c,\n"),
            (WeightByItem{{"a", 1}, {"b", 0}, {"c", 1}}));
  EXPECT_EQ(LoadWeights("user,item,type\nu,a,DVD\n"), (WeightByItem{{"a", 1}}));
  EXPECT_THAT(LoadCsv({{"a", "user,item,event\nu,a,xyz\n"}}).status(),
              IsInvalidArgumentWithAdvice("--event-weight"));
}

TEST_F(LoadDatasetTest, ReadsValueAsRatingOnlyInRatingEvent) {
  const Dataset dataset =
      ValueOrThrow(
          LoadCsv({{"a", "user,item,event_type,event_value\nu,a,RATING,8\nu,b,purchase,499\n"}}))
          .dataset;
  EXPECT_EQ(dataset.domains[0].scale->high, 8);
  EXPECT_EQ(std::ranges::count_if(dataset.histories.values, &Event::is_rated), 1);
}

TEST_F(LoadDatasetTest, OutlierAndPlaceholderRatingsDoNotWidenScale) {
  const std::string csv = "user,item,rating\n" + GenerateRows(200, "{},x,{}\n");
  const auto load_scale = [&](const std::string& text) {
    const RatingScale scale = *ValueOrThrow(LoadCsv({{"a", text}})).dataset.domains[0].scale;
    return std::pair(scale.low, scale.high);
  };
  EXPECT_THAT(LoadCsv({{"a", csv + "u,x,99\n"}}).status(),
              IsInvalidArgumentWithAdvice(
                  "a.csv:202: rating 99 is outside the scale of 1 to 5; see --rating-scale"));
  EXPECT_EQ(load_scale(csv + GenerateRows(300, "{},y,0\n")), std::pair(1.0F, 5.0F));
  EXPECT_EQ(load_scale(csv + GenerateRows(30, "{},y,-1\n")), std::pair(1.0F, 5.0F));
  EXPECT_EQ(load_scale("user,item,rating\nu,a,4\nu,b,5\n"), std::pair(1.0F, 5.0F));
  EXPECT_THAT(
      LoadCsv({{"a", csv + GenerateRows(300, "{},y,1\n")}}).status(),
      AllOf(IsInvalidArgument("counts"), IsInvalidArgumentWithAdvice("--rating-scale 1:5")));
  options_.event_options.table.skip_bad_rows = true;
  EXPECT_EQ(load_scale(csv + "u,x,99\n"), std::pair(1.0F, 5.0F));
  options_.rating_scales["a"] = {0, 100};
  EXPECT_EQ(load_scale(csv + "u,x,99\n"), std::pair(0.0F, 100.0F));
}

TEST_F(LoadDatasetTest, DropsOutlierUserAndReportsIdOnlyOnRequest) {
  const std::string csv =
      "user,item\n" + GenerateRows(300, "u{},i{}\n") + GenerateRows(150, "guest,j{}\n");
  const LoadResult result = ValueOrThrow(LoadCsv({{"a", csv}}));
  EXPECT_THAT(FormatIngestReport(result.report),
              AllOf(HasSubstr("1 outlier user with"), Not(HasSubstr("guest\""))));
  EXPECT_EQ(result.dataset.item_count(), 5);
  options_.show_user_ids = true;
  EXPECT_THAT(LoadReportText({{"a", csv}}), HasSubstr("\"guest\""));
  options_.max_events_per_user = 150;
  EXPECT_EQ(ValueOrThrow(LoadCsv({{"a", csv}})).dataset.item_count(), 155);
}

TEST_F(LoadDatasetTest, ReportsIdMismatchWithoutIds) {
  const auto make_csv = [](const std::string& id_format) {
    return "user,item\n" + GenerateRows(100, id_format + ",x\n");
  };
  for (const auto& [id_format, other_id_format, difference] :
       {std::tuple("ab{}", "AB{}", "letter case"),
        {"{:06}", "{}", "leading zeros"},
        {"{}", "{}.0", "a trailing .0"},
        {"ab-{}", "{}", "a prefix"}}) {
    EXPECT_THAT(
        LoadReportText({{"a", make_csv(id_format)}, {"b", make_csv(other_id_format)}}),
        AllOf(HasSubstr(std::format("differ only in {}", difference)), Not(HasSubstr("such as"))));
  }
}

TEST_F(LoadDatasetTest, RejectsHeaderlessFilesWithItemFirst) {
  const CsvByDomain files = {{"a", GenerateRows(50, "x{1},u{0}\n")},
                             {"b", GenerateRows(50, "y{1},u{0}\n")}};
  EXPECT_THAT(LoadCsv(files).status(), IsInvalidArgumentWithAdvice("--columns item=1,user=2"));
  options_.column_choices[""] = ValueOrThrow(ParseColumnChoices("item=1,user=2"));
  EXPECT_EQ(ValueOrThrow(LoadCsv(files)).dataset.user_ids.size(), 50);
}

TEST_F(LoadDatasetTest, TakesDomainsOfUnnamedFileFromColumnOrCatalog) {
  const LoadResult by_column =
      ValueOrThrow(LoadCsv({{"", "user,item,rating,dept\nu,x,10,a|gifts\nu,y,5,b/c\nu,z,1,\n"}}));
  ASSERT_EQ(by_column.dataset.domains.size(), 3);
  EXPECT_EQ(by_column.dataset.domains[1].scale->high, 5);
  EXPECT_THAT(FormatIngestReport(by_column.report), HasSubstr("1 row whose item is in no domain"));
  EXPECT_THAT(LoadCsv({{"", "user,item\nu,x\n"}}).status(),
              IsInvalidArgumentWithAdvice("--catalog"));

  options_.domain_names = {"Crime", "Drama"};
  const std::string catalog_csv =
      "movieId,title,genres\n1,\"A, The\",Crime|Drama\n2,B,Drama\n3,C,Comedy\n4,D,Crime\n";
  const LoadResult by_catalog =
      ValueOrThrow(LoadCsv({{"", "userId,movieId\nu,1\nu,2\nu,3\n"}}, catalog_csv));
  const Dataset& dataset = by_catalog.dataset;
  EXPECT_EQ(dataset.item_count(), 2);
  EXPECT_TRUE(dataset.domains[1].Contains(dataset.domains[0].ToItemIndex(DomainItemIndex(0))));
  EXPECT_THAT(FormatIngestReport(by_catalog.report),
              HasSubstr("1 items, with 1 events, are in another domain too"));
  EXPECT_THAT(CatalogView(by_catalog.catalog, dataset).ListColdItems(dataset.domains[0]),
              ElementsAre("4"));
  options_.domain_names = {"crime"};
  EXPECT_EQ(
      ValueOrThrow(LoadCsv({{"", "userId,movieId\nu,1\n"}}, catalog_csv)).dataset.domains[0].name,
      "crime");
  options_.domain_names = {"Crimes"};
  EXPECT_THAT(LoadCsv({{"", "userId,movieId\nu,1\n"}}, catalog_csv).status(),
              IsInvalidArgument("there are \"Crime\", \"Drama\""));
}

TEST_F(LoadDatasetTest, MergesVariantsIntoProduct) {
  const LoadResult result = ValueOrThrow(
      LoadCsv({{"a", "user,item\nu,red\nu,blue\nv,big\nv,hat\nv,gone\n"}},
              "sku,name,parent_id,stock,category\nred,Red,shirt,0,Tops\n"
              "blue,Blue,shirt,,Sale > Last\nbig,Big,coat,3,\ncoat,Coat,,no,\nhat,Hat,,0,\n"));
  const Domain& domain = result.dataset.domains[0];
  EXPECT_EQ(domain.size(), 4);
  const CatalogView view(result.catalog, result.dataset);
  const CatalogItem& shirt = *view.FindSection(domain)->FindItem("shirt");
  EXPECT_TRUE(shirt.available);
  EXPECT_EQ(shirt.categories, "Tops|Sale|Last");
  EXPECT_EQ(view.FindSection(domain)->FindItem("coat")->title, "Coat");
  EXPECT_THAT(FormatIngestReport(result.report),
              HasSubstr("1 are missing from it and 2 are unavailable"));
}

TEST_F(LoadDatasetTest, RejectsCatalogWithoutDomainsIfIdsCollide) {
  EXPECT_THAT(LoadCsv({{"a", "user,item\nu,1\n"}, {"b", "user,item\nu,1\n"}}, "item,title\n1,One\n")
                  .status(),
              IsInvalidArgumentWithAdvice("--catalog NAME=FILE"));
}

TEST_F(LoadDatasetTest, ReportHasEverySectionInOrder) {
  options_.event_options.table.skip_bad_rows = true;
  options_.rating_scales[""] = {1, 5};
  options_.is_user_erased = [](std::string_view user_id) { return user_id == "erased"; };
  const std::string text = LoadReportText(
      {{"a",
        "user,item,event,rating,price\n"
        "u,x,purchase,5,1\nu,x,purchase,0,1\nu,y,purchase,9,1\nv,x,refund,,1\nerased,x,view,,1\n"
        ",x,view,,1\nu,,view,,1\nu,x,impression,,1\nu,x,ping,,1\nu,caf\xE9,view,,1\n"}},
      "item,stock\nx,0\nz,1\n");
  EXPECT_EQ(text, std::format(R"({0}: 2 rows
  columns: item = "item", availability = "stock"
{1}: 4 rows
  columns: user = "user", item = "item", type = "event", rating = "rating"; ignored: "price"
  dropped: 1 bad rows; the first is {1}:11: item "caf\xe9" is not UTF-8 (column 2, "item"); )"
                              R"(name the file's encoding, as in --encoding windows-1252
  types: 3 "view" (weight 0.25), 3 "purchase" (weight 1), 1 "refund" (negative feedback), )"
                              R"(1 "ping" (unknown), 1 "impression" (weight 0)
  1 rows are returns, cancellations or dislikes
  dropped: 1 row of a type with weight 0
  dropped: 1 row of an unknown type; see --event-weight
  dropped: 1 row without an item
  dropped: 1 row with a rating outside the scale
  dropped: 1 row without a user
  1 ratings of 0 are treated as unrated; see --rating-scale
dropped: 1 erased user
1 rows repeat a user and item; the latest rating counts
a: 2 events, 2 users (0 shared with another domain), 1 items, ratings 1 to 5
a catalog: of 1 items with events, 0 are missing from it and 1 are unavailable, )"
                              R"(so not recommended; 1 more have no events yet
)",
                              temp_directory_ / "catalog.csv", temp_directory_ / "a.csv"));
}

}  // namespace
}  // namespace bridgerec

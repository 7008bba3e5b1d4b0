#include <filesystem>
#include <memory>
#include <string>

#include <gtest/gtest.h>

#include "bridgerec/v1/recommendation.pb.h"
#include "bridgerec/v1/store.pb.h"
#include "core/ingest/table/columns.h"
#include "core/ingest/table/row.h"
#include "core/ingest/table/table.h"
#include "core/serving/recommender.h"
#include "core/store/version.h"
#include "tests/core/store/store_fixture.h"
#include "tests/support/paths.h"
#include "tests/support/requests.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

namespace fs = std::filesystem;

// Each subdirectory holds a store that one release wrote, and its responses. Every later release
// must give the same responses, so never regenerate them: add a directory for a new format.
fs::path GetReleasesDirectory() { return GetSourceDirectory() + "/tests/stores"; }

TEST(ReleasedStoreTest, GivesRecordedResponses) {
  Schema schema = Schema::ForList(
      {Column::kUser, Column::kRank, Column::kItem, Column::kValue, Column::kTitle});
  schema.aliases.insert(schema.aliases.end(),
                        {{Column::kValue, {"score"}}, {Column::kTitle, {"title"}}});
  int release_count = 0;
  for (const fs::path& release : fs::directory_iterator(GetReleasesDirectory())) {
    const std::unique_ptr<Recommender> recommender =
        ValueOrThrow(Recommender::Open(release / "store"));
    int row_count = 0;
    ValueOrThrow(ReadTable(release / "answers.csv", schema, {}, [&](const Row& row) {
      v1::RecommendRequest request = MakeRequest(row[Column::kUser], "music");
      request.set_include_titles(true);
      v1::RecommendResponse response;
      ThrowIfError(recommender->Recommend(request, response));
      const v1::RecommendedItem& item =
          response.items().at(std::stoi(std::string(row[Column::kRank])) - 1);
      EXPECT_EQ(item.item_id(), row[Column::kItem]) << row.FormatLocation();
      EXPECT_EQ(item.title(), row[Column::kTitle]);
      EXPECT_NEAR(item.score(), std::stof(std::string(row[Column::kValue])), 1e-4);
      ++row_count;
      return absl::OkStatus();
    }));
    EXPECT_GE(row_count, 12);
    EXPECT_EQ(recommender->tombstones().size(), 1);
    ++release_count;
  }
  EXPECT_GT(release_count, 0);
}

TEST(ReleasedStoreTest, RewritingCurrentFormatGivesSameArrays) {
  const Version version = ValueOrThrow(LoadLiveVersion(GetReleasesDirectory() / "0.1.0" / "store"));
  const v1::Manifest rewritten = ComputeManifest(version.model);
  ASSERT_EQ(rewritten.arrays_size(), version.manifest.arrays_size());
  for (int i = 0; i < rewritten.arrays_size(); ++i) {
    const v1::ArrayRecord& expected = version.manifest.arrays(i);
    EXPECT_EQ(rewritten.arrays(i).name(), expected.name());
    if (expected.name() == "pool.index") continue;  // Its bytes depend on the release of FAISS.
    EXPECT_EQ(rewritten.arrays(i).DebugString(), expected.DebugString());
  }
}

}  // namespace
}  // namespace bridgerec

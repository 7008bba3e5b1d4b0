#include "core/store/catalog_store.h"

#include <cstddef>
#include <format>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/base/status.h"
#include "core/dataset/catalog.h"
#include "core/dataset/domain.h"
#include "core/dataset/item_index.h"
#include "core/ingest/catalog_file.h"
#include "core/ingest/domain_file.h"
#include "core/store/remedy.h"
#include "core/store/store.h"
#include "tests/core/store/store_fixture.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;

auto IsFailedPrecondition(const std::string& text) {
  return FailsWith(absl::StatusCode::kFailedPrecondition, text);
}

MATCHER_P2(HasRemedyWithArgument, kind, argument, "") {
  const auto remedy = GetRemedy<StoreRemedy>(arg);
  return remedy && remedy->kind == kind && remedy->argument == argument;
}

class CatalogStoreTest : public StoreFixture {
 protected:
  CatalogStoreTest() { AddVersion(); }

  // Publishes `change`, with `csv` as the whole catalog of music.
  absl::Status ReplaceRows(const std::string& csv, CatalogChange change = {}) const {
    const DomainFile file{"music", temp_directory_.WriteFile("catalog.csv", csv)};
    change.edit = [&](Catalog& catalog) {
      catalog.sections.clear();
      return ReadCatalogFile(file, {}, catalog).status();
    };
    return PublishChange(change);
  }

  // Publishes `csv` as an update to the catalog of music.
  absl::Status UpdateRows(const std::string& csv) const {
    const DomainFile file{"music", temp_directory_.WriteFile("catalog.csv", csv)};
    return PublishChange(
        {.edit = [&](Catalog& catalog) { return UpdateCatalog(file, {}, catalog).status(); }});
  }

  absl::Status PublishChange(const CatalogChange& change) const {
    return PublishCatalog(*OpenWriter(), change, trained_.model.dataset).status();
  }

  // Returns a catalog of the first `row_count` music items, all in `category`.
  std::string MakeMusicCsv(size_t row_count, const std::string& category = "Jazz") const {
    std::string csv = "item,title,category\n";
    for (const DomainItemIndex index : DomainItemIndex::Range(row_count))
      csv += std::format("{},Title,{}\n", music_.GetItemId(index), category);
    return csv;
  }

  const Domain& music_ = trained_.model.dataset.domains[1];
};

TEST_F(CatalogStoreTest, UpdateChangesOnlyGivenFields) {
  const std::string first_id(music_.GetItemId(DomainItemIndex(0)));
  EXPECT_THAT(UpdateRows("item,stock\nx,0\n"), IsInvalidArgument("first publish one"));
  ThrowIfError(ReplaceRows(MakeMusicCsv(music_.size())));
  ThrowIfError(UpdateRows(std::format("item,stock,title\n{},0,\nnew,,New\n", first_id)));
  CatalogSection section = ValueOrThrow(LoadCatalog(store_)).catalog.sections["music"];
  EXPECT_EQ(section.items.size(), music_.size() + 1);
  EXPECT_FALSE(section[first_id].available);
  EXPECT_EQ(section[first_id].title, "Title");
  EXPECT_EQ(section[first_id].categories, "Jazz");
  EXPECT_TRUE(section["new"].available);
}

TEST_F(CatalogStoreTest, ShrinkingCatalogRequiresForce) {
  EXPECT_THAT(ReplaceRows("item\nunknown item\n"), IsFailedPrecondition("from 150 to 0"));
  EXPECT_THAT(ReplaceRows(MakeMusicCsv(1)),
              IsFailedPrecondition("available items in music would go from 150 to 1,"));
  ThrowIfError(ReplaceRows(MakeMusicCsv(150)));
  const auto files_before = SnapshotDirectory(store_);
  EXPECT_THAT(ReplaceRows(MakeMusicCsv(90)), AllOf(IsFailedPrecondition("from 150 to 90"),
                                                   HasRemedy(StoreRemedy::kUpdateOrForceCatalog)));
  EXPECT_EQ(SnapshotDirectory(store_), files_before);
  ThrowIfError(ReplaceRows(MakeMusicCsv(90), {.force = true}));
}

TEST_F(CatalogStoreTest, RejectsCatalogThatMatchesNoItem) {
  const auto add_row = [](Catalog& catalog) {
    catalog.sections["unknown domain"]["x"].title = "Title";
    return absl::OkStatus();
  };
  EXPECT_THAT(PublishChange({.edit = add_row}),
              AllOf(IsFailedPrecondition("no id in the catalog"),
                    HasRemedy(StoreRemedy::kCheckCatalogColumns)));
}

TEST_F(CatalogStoreTest, PrivateNameMustMatchAndPersists) {
  EXPECT_THAT(ReplaceRows(MakeMusicCsv(150), {.make_private = {"Jaz"}}),
              AllOf(IsInvalidArgument("cannot make Jaz private"),
                    HasRemedyWithArgument(StoreRemedy::kCorrectPrivateName, "Jaz")));
  ThrowIfError(ReplaceRows(MakeMusicCsv(150), {.make_private = {"jazz", "movies"}}));
  ThrowIfError(ReplaceRows(MakeMusicCsv(150)));
  EXPECT_THAT(ReplaceRows(MakeMusicCsv(150, "Bebop"), {.force = true}),
              AllOf(IsFailedPrecondition("private category jazz"),
                    HasRemedyWithArgument(StoreRemedy::kRenamePrivateCategory, "jazz")));
  ThrowIfError(ReplaceRows(MakeMusicCsv(150, "Bebop"),
                           {.make_private = {"Bebop"}, .make_public = {"Jazz"}}));
  EXPECT_THAT(ValueOrThrow(LoadCatalog(store_)).catalog.private_names,
              ElementsAre("movies", "Bebop"));
}

TEST_F(CatalogStoreTest, RejectsPublicNameThatIsNotPrivate) {
  EXPECT_THAT(PublishChange({.make_public = {"movies"}}),
              AllOf(IsInvalidArgument("it is not private"),
                    HasRemedyWithArgument(StoreRemedy::kCorrectPublicName, "movies")));
}

TEST_F(CatalogStoreTest, RejectsChangeToCorruptCatalog) {
  ThrowIfError(OpenWriter()->ReplaceFile(kCatalogFile, "corrupt"));
  EXPECT_THAT(ReplaceRows(MakeMusicCsv(150), {.force = true}),
              AllOf(FailsWith(absl::StatusCode::kDataLoss, "checksum"),
                    HasRemedy(StoreRemedy::kRepublishCatalog)));
}

}  // namespace
}  // namespace bridgerec

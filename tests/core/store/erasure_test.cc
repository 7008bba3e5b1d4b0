#include "core/store/erasure.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/base/thread_pool.h"
#include "core/model/item_rules.h"
#include "core/model/model.h"
#include "core/model/scorer.h"
#include "core/retrieval/item_mask.h"
#include "core/store/store.h"
#include "core/store/version.h"
#include "tests/core/store/store_fixture.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::_;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::Pair;

class ErasureTest : public StoreFixture {
 protected:
  ErasureResult EraseUserIds(const std::vector<std::string>& user_ids) const {
    return ValueOrThrow(EraseUsersFromStore(*OpenWriter(), user_ids, ThreadPool(1)));
  }
};

size_t SumRuleSupport(const Model& model) {
  size_t sum = 0;
  for (const ItemRule& rule : model.heads[0].nipt()->rules.by_antecedent.values)
    sum += rule.support_count;
  return sum;
}

TEST_F(ErasureTest, DistinguishesUnknownIdFromAlreadyErasedId) {
  AddVersion();
  const ErasureResult first = EraseUserIds({"customer-1", "customer-2", "custmer-3"});
  EXPECT_EQ(first.found_count, 2);
  EXPECT_EQ(first.unknown_count, 1);
  const ErasureResult repeated = EraseUserIds({"customer-1"});
  EXPECT_EQ(repeated.found_count, 0);
  EXPECT_EQ(repeated.unknown_count, 0);
}

TEST_F(ErasureTest, RemovesUserFromExistingAndLaterVersions) {
  const Model before = trained_.model;
  const std::vector<std::string> names = {AddVersion(), AddVersion()};
  // The first user has only movies, and the second is in the neighbor index.
  for (const std::string user_id : {"customer-123", "customer-321"}) {
    ASSERT_THAT(SnapshotDirectory(store_), Contains(Pair(_, HasSubstr(user_id))));
    EraseUserIds({user_id});
    AddVersion();  // Simulates a training run that started before the erasure.
    for (const auto& [path, contents] : SnapshotDirectory(store_))
      EXPECT_THAT(contents, Not(HasSubstr(user_id))) << path;
  }
  const Model after =
      ValueOrThrow(LoadVersion(store_, ValueOrThrow(ResolveVersion(store_, names[0])))).model;
  EXPECT_EQ(after.neighbor_pool.user_indexes.size() + 1, before.neighbor_pool.user_indexes.size());
  ASSERT_EQ(after.dataset.user_ids.size() + 2, before.dataset.user_ids.size());
  const Head& head = after.heads[0];
  const ItemMask all_items(after.dataset.domains[head.domain_index].size());
  for (uint32_t user_index = 0; user_index < after.dataset.user_ids.size(); ++user_index) {
    const History history =
        before.dataset.histories[*before.dataset.user_ids.Find(after.dataset.user_ids[user_index])];
    ASSERT_EQ(CreateScorer(after, head, user_index)->FindTopItems(3, all_items),
              CreateScorer(after, head, std::nullopt, history)->FindTopItems(3, all_items));
  }
  EXPECT_LT(SumRuleSupport(after), SumRuleSupport(before));
  EXPECT_EQ(GetBaseVersionName(ListEarlierVersions(store_).back()), names[0]);
}

}  // namespace
}  // namespace bridgerec

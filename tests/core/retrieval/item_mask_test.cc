#include "core/retrieval/item_mask.h"

#include <optional>

#include <gtest/gtest.h>

#include "core/dataset/item_index.h"

namespace bridgerec {
namespace {

TEST(ItemMaskTest, FindsNextItemAcrossBlocks) {
  ItemMask mask(200, /*include_all=*/false);
  mask.Include(DomainItemIndex(3));
  mask.Include(DomainItemIndex(130));
  EXPECT_EQ(mask.FindNextItem(DomainItemIndex(3)), DomainItemIndex(3));
  EXPECT_EQ(mask.FindNextItem(DomainItemIndex(4)), DomainItemIndex(130));
  EXPECT_EQ(mask.FindNextItem(DomainItemIndex(131)), std::nullopt);
}

TEST(ItemMaskTest, FindsNoItemAtOrBeyondSize) {
  const ItemMask mask(70);
  EXPECT_EQ(mask.FindNextItem(DomainItemIndex(69)), DomainItemIndex(69));
  EXPECT_EQ(mask.FindNextItem(DomainItemIndex(70)), std::nullopt);
  EXPECT_EQ(mask.FindNextItem(DomainItemIndex(1000)), std::nullopt);
}

}  // namespace
}  // namespace bridgerec

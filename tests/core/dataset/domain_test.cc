#include "core/dataset/domain.h"

#include <concepts>
#include <optional>
#include <type_traits>

#include <gmock/gmock.h>

#include "core/dataset/event.h"

namespace bridgerec {
namespace {

static_assert(!std::constructible_from<ItemIndex, DomainItemIndex>);
static_assert(!std::constructible_from<DomainItemIndex, ItemIndex>);
static_assert(!std::equality_comparable_with<ItemIndex, DomainItemIndex>);
static_assert(!std::convertible_to<uint32_t, ItemIndex> &&
              !std::convertible_to<ItemIndex, uint32_t>);
static_assert(!std::convertible_to<DomainHistory, History>);
static_assert(std::is_trivially_copyable_v<Event> && sizeof(ItemIndex) == sizeof(uint32_t));

TEST(DomainTest, ConvertsBetweenIndexSpaces) {
  Domain domain{.index_map = ItemIndexMap({ItemIndex(9), ItemIndex(5)})};
  domain.item_ids.Add("first");
  domain.item_ids.Add("second");

  EXPECT_EQ(domain.ToItemIndex(DomainItemIndex(0)), ItemIndex(9));
  EXPECT_EQ(domain.ToDomainItemIndex(ItemIndex(5)), DomainItemIndex(1));
  EXPECT_EQ(domain.GetItemId(ItemIndex(5)), "second");
  EXPECT_EQ(domain.FindItem("first"), DomainItemIndex(0));
  for (const uint32_t absent : {0U, 4U, 7U, 10U, kInvalidIndex})
    EXPECT_EQ(domain.ToDomainItemIndex(ItemIndex(absent)), std::nullopt) << absent;
}

}  // namespace
}  // namespace bridgerec

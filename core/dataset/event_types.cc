#include "core/dataset/event_types.h"

#include <algorithm>
#include <vector>

#include "core/base/status.h"
#include "core/base/string_util.h"

namespace bridgerec {
namespace {

// The names of one event type. The first is canonical.
struct TypeAliases {
  float weight;
  std::vector<std::string> names;
};

const TypeAliases& GetRatingAliases() {
  static const TypeAliases ratings{1, {"rating", "rate", "rated", "review", "reviewed"}};
  return ratings;
}

const std::vector<TypeAliases>& GetKnownTypes() {
  static const std::vector<TypeAliases> known_types = {
      {0.25F,
       {"view", "viewed", "click", "clicked", "pv", "pageview", "viewitem", "selectitem",
        "productview", "productviewed", "productclicked", "detailview", "visit"}},
      {0.6F,
       {"cart", "addtocart", "addedtocart", "addcart", "cartadd", "basket", "addtobasket",
        "productadded", "checkout", "begincheckout", "startcheckout"}},
      {0.6F, {"wishlist", "addtowishlist", "fav", "favorite", "favourite", "save", "bookmark"}},
      {1,
       {"purchase", "purchased", "buy", "bought", "order", "ordered", "ordercompleted",
        "transaction", "sale", "paid", "completed", "download", "watch", "play", "listen", "read"}},
      {1, {"like", "liked", "thumbsup", "upvote"}},
      GetRatingAliases(),
      {EventTypes::kNegativeWeight,
       {"dislike", "disliked", "thumbsdown", "downvote", "notinterested"}},
      {EventTypes::kNegativeWeight, {"return", "returned", "refund", "refunded", "chargeback"}},
      {EventTypes::kNegativeWeight,
       {"cancel", "canceled", "cancelled", "cancellation", "ordercancelled", "ordercanceled",
        "void", "voided"}},
      {EventTypes::kIgnoredWeight, {"impression", "removefromcart", "productremoved"}},
  };
  return known_types;
}

}  // namespace

EventTypes EventTypes::GetDefaults() {
  EventTypes types;
  for (const TypeAliases& type : GetKnownTypes()) {
    for (const std::string& name : type.names) types.weights[name] = type.weight;
  }
  return types;
}

absl::Status EventTypes::SetWeight(std::string_view name, double weight) {
  const std::string normalized_name = NormalizeName(name);
  if (normalized_name.empty() || !IsUtf8(name))
    return InvalidArgumentError("the event type name must be nonempty UTF-8");
  if (weight > 1 || (weight > 0 && weight < 0.001)) {
    return InvalidArgumentError(
        "weight ({}) must be from 0.001 to 1 (a purchase), 0 (ignored) or -1 (negative feedback)",
        weight);
  }
  const float value = weight < 0 ? kNegativeWeight : static_cast<float>(weight);
  weights[normalized_name] = value;
  for (const TypeAliases& type : GetKnownTypes()) {
    if (type.names.front() != normalized_name) continue;
    for (const std::string& alias : type.names) weights[alias] = value;
  }
  return absl::OkStatus();
}

std::optional<float> EventTypes::FindWeight(std::string_view name) const {
  const auto found = weights.find(NormalizeName(name));
  return found == weights.end() ? std::nullopt : std::optional(found->second);
}

bool IsRatingType(std::string_view name) {
  return std::ranges::contains(GetRatingAliases().names, NormalizeName(name));
}

}  // namespace bridgerec

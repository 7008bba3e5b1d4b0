#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include <absl/status/status.h>

namespace bridgerec {

// The weight of each event type. Names are compared after NormalizeName.
struct EventTypes {
  static constexpr float kNegativeWeight = -1;  // A dislike, a return or a cancellation.
  static constexpr float kIgnoredWeight = 0;

  // Returns the weights of views, carts, purchases, ratings and negative feedback, under their
  // common names.
  static EventTypes GetDefaults();

  // Sets the weight of the type `name` and, if it is a canonical name such as "view", of its
  // aliases. Any negative `weight` becomes kNegativeWeight. Returns InvalidArgument if `name` is
  // empty or not UTF-8, or if a positive `weight` is outside [0.001, 1].
  absl::Status SetWeight(std::string_view name, double weight);

  // Returns the weight of the type `name`, or nullopt if it is unknown.
  std::optional<float> FindWeight(std::string_view name) const;

  std::map<std::string, float> weights;  // By normalized name.
};

// Returns true if the value of an event of the type `name` is a rating.
bool IsRatingType(std::string_view name);

}  // namespace bridgerec

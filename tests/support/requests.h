#pragma once

#include <string>
#include <string_view>

#include "bridgerec/v1/recommendation.pb.h"

namespace bridgerec {

// Returns a request with `user_id` and `target_domain` set and every other field at its default.
inline v1::RecommendRequest MakeRequest(std::string_view user_id,
                                        const std::string& target_domain = "music") {
  v1::RecommendRequest request;
  request.set_target_domain(target_domain);
  request.set_user_id(std::string(user_id));
  return request;
}

}  // namespace bridgerec

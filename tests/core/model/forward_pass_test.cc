#include "core/model/forward_pass.h"

#include <array>
#include <cmath>

#include <gtest/gtest.h>

#include "core/features/user_features.h"
#include "core/math/matrix.h"
#include "core/model/network.h"

namespace bridgerec {
namespace {

// d = 2, one activity feature, two meta units and two mapping units.
TEST(ForwardPassTest, MatchesHandComputedEquations) {
  const float sqrt2 = std::sqrt(2.0F);
  const Network network{
      .center = Vector{{0, 0, 1}},
      .scale = Vector{{1, 1, 0.5F}},
      .query = Matrix{{0, std::log(6.0F) * sqrt2}, {7, 7}},
      .key = Matrix{{5, 1}, {5, 0}},
      .value = Matrix{{4, 0}, {4, 8}},
      .neighbor_item_offset = Matrix{{std::log(2.0F)}},
      .meta_hidden = {Matrix{{1, -1}, {-1, 0}, {1, 0}}, Matrix{{-1, 1}}},
      .meta_first = {Matrix{{1, 0, 0, -1, 0, 0}, {9, 9, 9, 9, 9, 9}}, Matrix{{0, 5, 1, 0, 0, 1}}},
      .meta_second = {Matrix{{1, 0, 3, 3}, {9, 9, 9, 9}}, Matrix{{0, -1, 0, 0}}},
      .shared = {Matrix{{1, 2}, {3, 4}, {5, 6}}, Matrix{{0.5F, 0}}},
      .skip = Matrix{{1, 0}, {0, -1}}};
  // U = (1, 0), one own item (1, 0) and one neighbor item (0, 1). The inputs are x = (1, 0, 1).
  const UserFeatures user{.features = Vector{{1, 0, 3}},
                          .item_embeddings = Matrix{{1, 0}, {0, 1}},
                          .own_item_count = 1};
  const ForwardActivations activations = RunForwardPass(network, std::array{&user});

  // (5) Q = (0, ln 6 * sqrt 2), K = (5, 1) and (5, 0), V = (4, 0) and (4, 8).
  // (6) The logits are ln 6 and 0 + ln 2, so the weights are 3/4 and 1/4, and T = (4, 2).
  EXPECT_TRUE(activations.attention[0].isApprox(Vector{{0.75F, 0.25F}}))
      << activations.attention[0];
  EXPECT_TRUE(activations.transferable.isApprox(Matrix{{4, 2}})) << activations.transferable;
  // (7) The hidden layer is relu(4 - 2 + 1 - 1, -4 + 1) = (2, 0), which generates the first layer
  //     (2, 5, 1; -2, 0, 1) and the second (2, -1; 6, 6).
  // (8) relu(3, -1) through the second layer is (6, -3). The shared map adds (6.5, 8), and T adds
  //     (4, -2).
  EXPECT_TRUE(activations.mapped_user_embeddings.isApprox(Matrix{{16.5F, 3}}, 1e-5F))
      << activations.mapped_user_embeddings;
}

}  // namespace
}  // namespace bridgerec

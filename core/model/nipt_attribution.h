#pragma once

#include <span>
#include <vector>

#include "core/base/ragged.h"
#include "core/dataset/event.h"
#include "core/model/attribution.h"
#include "core/retrieval/hit.h"

namespace bridgerec {

struct ForwardActivations;
struct Head;
struct Model;

// Implements NiptScorer::ComputeAttributions. `activations` is the forward pass of `head`, which
// must hold NiptParameters, on `history` alone. `hits` must not be empty. Thread-safe.
Ragged<Attribution> ComputeNiptAttributions(const Model& model, const Head& head, History history,
                                            const ForwardActivations& activations,
                                            std::span<const Hit> hits,
                                            const std::vector<bool>& explainable_item_mask);

}  // namespace bridgerec

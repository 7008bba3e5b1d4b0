#pragma once

#include <vector>

#include <absl/status/statusor.h>

#include "core/base/ragged.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/math/matrix.h"
#include "core/math/random.h"
#include "core/train/baselines/baseline_task.h"
#include "core/train/baselines/descent.h"
#include "core/train/baselines/factorization.h"
#include "core/train/baselines/perceptron.h"

namespace bridgerec {

// The network of PTUPCDR (Zhu et al., 2022): an attention network weights a user's source items,
// and from their weighted sum a meta-network generates that user's linear bridge. Const methods are
// thread-safe.
class PersonalizedBridge {
 public:
  // The intermediate results of Forward.
  struct Activations {
    Matrix source_users;
    Ragged<ItemIndex> item_indexes;  // A row of attended items for each user.
    Matrix items;                    // A row for each of item_indexes.values.
    Matrix attention;                // Parallel to `items`, in one column.
    Matrix characteristics;          // By user: the attention-weighted sum of their items.
    Matrix mapped_users;             // The output.
  };

  // Draws the weights from `random`, for source and target factors of `width`.
  PersonalizedBridge(Index width, RandomEngine& random);

  // Returns pointers to the learned matrices of this object.
  std::vector<Matrix*> ListWeights();

  // Maps the `source_factors` of `users`, each of whom must have a positive event among their most
  // recent in `histories`.
  Activations Forward(const Factors& source_factors, const Ragged<Event>& histories,
                      UserBatch users) const;

  // Backpropagates `grad_mapped_users`, the gradient of a loss by activations.mapped_users, and
  // appends the gradient of each of ListWeights to `gradients`.
  void Backward(const Activations& activations, const Matrix& grad_mapped_users,
                std::vector<Matrix>& gradients) const;

 private:
  Perceptron meta_network_;
  Perceptron attention_network_;
};

// Fits PTUPCDR on the task-oriented loss. Requires task.shared_users to be nonempty. Returns
// Internal if the loss is not finite.
absl::StatusOr<Factors> FitPtupcdr(const BaselineTask& task);

}  // namespace bridgerec

#pragma once

#include <string>
#include <vector>

#include <absl/status/status.h>

#include "cli/flags/flags.h"
#include "core/train/common/train_options.h"

namespace bridgerec {

// The flags that set the hyperparameters and the thread count of training. Const methods are
// thread-safe.
class ModelFlags {
 public:
  // Declares the flags.
  void Declare(Flags& flags);

  // Returns InvalidArgument if a flag differs from its default and applies to none of
  // `model_names`.
  absl::Status ValidateForModels(const std::vector<std::string>& model_names) const;

  // Returns the options that the flags set. `model` and `sources` have their default values.
  TrainOptions BuildTrainOptions() const;

  // 0 means one thread for each core.
  int thread_count() const { return thread_count_; }

 private:
  TrainOptions options_;
  int thread_count_ = 0;
  std::string factorization_name_ = "mf";
  bool disable_supplementing_ = false;
  bool disable_attention_ = false;
  bool disable_cooccurrence_ = false;
};

}  // namespace bridgerec

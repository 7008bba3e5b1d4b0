bridgerec_add_target(bridgerec_train_baselines STATIC
  SOURCES baseline_head.cc baseline_head.h baseline_task.cc baseline_task.h common_mapping.cc
          common_mapping.h descent.cc descent.h factorization.cc factorization.h gather_rows.h
          hyperparameters.cc hyperparameters.h nipt_paper.cc nipt_paper.h perceptron.cc
          perceptron.h ptupcdr.cc ptupcdr.h train_baseline.cc train_baseline.h unmapped.cc
          unmapped.h
  PUBLIC bridgerec_base bridgerec_dataset bridgerec_math bridgerec_model bridgerec_train_common
         bridgerec_train_nipt absl::function_ref absl::status absl::statusor
  PRIVATE bridgerec_features bridgerec_metrics bridgerec_retrieval Eigen3::Eigen)

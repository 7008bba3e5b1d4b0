bridgerec_add_target(bridgerec_train STATIC
  SOURCES trainer.cc trainer.h
  PUBLIC bridgerec_base bridgerec_dataset bridgerec_model bridgerec_train_common absl::statusor
  PRIVATE bridgerec_metrics bridgerec_store_proto bridgerec_train_baselines bridgerec_train_nipt
          bridgerec_train_source_selection)

bridgerec_add_target(bridgerec_train_source_selection STATIC
  SOURCES hyperparameters.h select_sources.cc select_sources.h transfer_probe.cc transfer_probe.h
  PUBLIC bridgerec_association bridgerec_base bridgerec_dataset bridgerec_metrics
         bridgerec_store_proto bridgerec_train_common absl::statusor Eigen3::Eigen)

bridgerec_add_target(bridgerec_metrics STATIC
  SOURCES evaluate_model.cc evaluate_model.h metrics.cc metrics.h overlap_users.cc overlap_users.h
          significance.cc significance.h split.cc split.h validation_groups.cc validation_groups.h
          validation_record.cc validation_record.h
  PUBLIC bridgerec_base bridgerec_dataset bridgerec_store_proto absl::status absl::statusor
  PRIVATE bridgerec_model bridgerec_retrieval Eigen3::Eigen)

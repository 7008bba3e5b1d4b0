bridgerec_add_target(bridgerec_evaluation STATIC
  SOURCES evaluation_result.h experiment.cc experiment.h metric_aggregator.cc metric_aggregator.h
          remedy.h source_arms.cc source_arms.h split_files.cc split_files.h
  PUBLIC bridgerec_base bridgerec_dataset bridgerec_metrics bridgerec_train_common absl::status
         absl::statusor
  PRIVATE bridgerec_association bridgerec_ingest_table bridgerec_model bridgerec_store_proto
          bridgerec_train bridgerec_train_source_selection absl::strings)

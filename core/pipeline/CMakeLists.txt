bridgerec_add_target(bridgerec_pipeline STATIC
  SOURCES domain_selection.cc domain_selection.h evaluate_pipeline.cc evaluate_pipeline.h
          experiment_arms.cc experiment_arms.h observer.h publish_checks.cc publish_checks.h
          remedy.h train_pipeline.cc train_pipeline.h
  PUBLIC bridgerec_association bridgerec_base bridgerec_dataset bridgerec_evaluation
         bridgerec_ingest bridgerec_metrics bridgerec_store bridgerec_train_common absl::status
         absl::statusor
  PRIVATE bridgerec_store_proto bridgerec_train)

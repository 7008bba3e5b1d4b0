bridgerec_add_tests(core_pipeline_tests
  SOURCES domain_selection_test.cc evaluate_pipeline_test.cc experiment_arms_test.cc
          pipeline_fixture.h publish_checks_test.cc train_pipeline_test.cc
  PRIVATE bridgerec_base bridgerec_ingest bridgerec_pipeline bridgerec_store bridgerec_store_proto
          bridgerec_synthetic bridgerec_train_common test_support test_support_datasets)

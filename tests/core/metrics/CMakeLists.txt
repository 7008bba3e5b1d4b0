bridgerec_add_tests(core_metrics_tests
  SOURCES evaluate_model_test.cc metrics_test.cc overlap_users_stability_test.cc
          significance_test.cc split_test.cc validation_groups_test.cc
  PRIVATE bridgerec_base bridgerec_dataset bridgerec_ingest bridgerec_metrics bridgerec_model
          bridgerec_store_proto test_support test_support_datasets test_support_models)

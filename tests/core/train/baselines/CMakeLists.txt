bridgerec_add_tests(core_train_baselines_tests
  SOURCES ptupcdr_gradient_test.cc train_baseline_test.cc
  PRIVATE bridgerec_base bridgerec_dataset bridgerec_math bridgerec_store_proto
          bridgerec_train_baselines test_support test_support_datasets test_support_models)

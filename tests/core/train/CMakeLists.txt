bridgerec_add_tests(core_train_tests
  SOURCES default_model_test.cc explanation_test.cc
  PRIVATE bridgerec_base bridgerec_dataset bridgerec_model bridgerec_retrieval
          bridgerec_store_proto test_support test_support_datasets test_support_models)

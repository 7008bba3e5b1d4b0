bridgerec_add_tests(core_train_source_selection_tests
  SOURCES select_sources_test.cc
  PRIVATE bridgerec_dataset bridgerec_model bridgerec_retrieval bridgerec_train_source_selection
          test_support test_support_datasets test_support_models)

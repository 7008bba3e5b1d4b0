bridgerec_add_tests(core_train_nipt_tests
  SOURCES backward_test.cc compress_test.cc cross_fit_test.cc nipt_test.cc
          record_hyperparameters_test.cc
  PRIVATE bridgerec_base bridgerec_dataset bridgerec_features bridgerec_math bridgerec_model
          bridgerec_store_proto bridgerec_train_common bridgerec_train_nipt test_support
          test_support_datasets test_support_models)

bridgerec_add_tests(core_train_nipt_thread_tests LABEL thread
  SOURCES nipt_concurrency_test.cc
  PRIVATE bridgerec_dataset bridgerec_store bridgerec_train_common test_support
          test_support_datasets test_support_models)

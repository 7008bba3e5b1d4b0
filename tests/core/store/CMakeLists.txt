bridgerec_add_tests(core_store_tests
  SOURCES activation_test.cc catalog_store_test.cc erasure_test.cc released_test.cc store_fixture.h
          version_info_test.cc version_test.cc writer_test.cc
  PRIVATE bridgerec_base bridgerec_dataset bridgerec_ingest bridgerec_ingest_table bridgerec_model
          bridgerec_proto bridgerec_retrieval bridgerec_serving bridgerec_store
          bridgerec_store_proto bridgerec_train_common test_support test_support_datasets
          test_support_models absl::function_ref)

bridgerec_add_tests(core_store_thread_tests LABEL thread
  SOURCES store_fixture.h writer_concurrency_test.cc
  PRIVATE bridgerec_base bridgerec_model bridgerec_store bridgerec_store_proto
          bridgerec_train_common test_support test_support_models)

bridgerec_add_tests(core_serving_tests
  SOURCES model_manager_fixture.h model_manager_test.cc query_test.cc recommender_catalog_test.cc
          recommender_test.cc stages_test.cc versions.h
  PRIVATE bridgerec_base bridgerec_dataset bridgerec_model bridgerec_retrieval bridgerec_serving
          bridgerec_store test_support test_support_models)

bridgerec_add_tests(core_serving_thread_tests LABEL thread
  SOURCES model_manager_concurrency_test.cc model_manager_fixture.h
  PRIVATE bridgerec_base bridgerec_dataset bridgerec_serving bridgerec_store test_support
          test_support_models)

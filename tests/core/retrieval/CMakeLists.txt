bridgerec_add_tests(core_retrieval_tests
  SOURCES item_mask_test.cc neighbor_index_test.cc quantized_index_test.cc top_k_search_test.cc
  PRIVATE bridgerec_dataset bridgerec_features bridgerec_math bridgerec_model bridgerec_retrieval
          test_support test_support_datasets test_support_models hwy::hwy)

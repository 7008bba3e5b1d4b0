bridgerec_add_tests(core_evaluation_tests
  SOURCES experiment_test.cc metric_aggregator_test.cc split_files_test.cc
  PRIVATE bridgerec_dataset bridgerec_evaluation bridgerec_evaluation_report bridgerec_metrics
          test_support test_support_datasets)

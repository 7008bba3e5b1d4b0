bridgerec_add_tests(core_ingest_tests
  SOURCES dataset_layout_test.cc event_file_test.cc load_dataset_test.cc
  PRIVATE bridgerec_base bridgerec_cli_output bridgerec_dataset bridgerec_ingest
          bridgerec_ingest_table test_support test_support_advice test_support_datasets)

bridgerec_add_target(test_support_datasets STATIC
  SOURCES datasets.cc datasets.h
  PUBLIC bridgerec_dataset
  PRIVATE bridgerec_base bridgerec_ingest bridgerec_synthetic test_support)

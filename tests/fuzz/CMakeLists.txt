# scripts/fuzz links this with libFuzzer. The object keeps it compiling under GCC, and linted.
bridgerec_add_target(read_fuzzer OBJECT
  SOURCES read_fuzzer.cc
  PRIVATE bridgerec_base bridgerec_dataset bridgerec_ingest bridgerec_ingest_table absl::statusor)

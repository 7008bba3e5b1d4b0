bridgerec_add_target(serve_benchmark EXECUTABLE
  SOURCES latency_plot.cc latency_plot.h serve_benchmark.cc workloads.cc workloads.h
  PRIVATE bridgerec_base bridgerec_client bridgerec_client_tools bridgerec_dataset bridgerec_proto
          bridgerec_serving bridgerec_store test_support test_support_process)

bridgerec_add_target(scan_benchmark EXECUTABLE
  SOURCES native_scan.cc native_scan.h scan_benchmark.cc
  PRIVATE bridgerec_base bridgerec_dataset bridgerec_features bridgerec_math bridgerec_model
          bridgerec_proto bridgerec_retrieval bridgerec_serving bridgerec_store
          benchmark::benchmark Eigen3::Eigen faiss hwy::hwy OpenMP::OpenMP_CXX)
set_source_files_properties(native_scan.cc PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS
                            "-march=native;-O3;-ffp-contract=fast;-Wno-maybe-uninitialized")

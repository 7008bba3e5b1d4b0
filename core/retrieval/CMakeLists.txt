bridgerec_add_target(bridgerec_retrieval STATIC
  SOURCES hit.h item_mask.h neighbor_index.cc neighbor_index.h quantize.h quantized_index.cc
          quantized_index.h scan_kernel.cc scan_kernel.h top_k_search.cc top_k_search.h
  PUBLIC bridgerec_base bridgerec_dataset bridgerec_math absl::statusor
  PRIVATE absl::status faiss hwy::hwy OpenMP::OpenMP_CXX)

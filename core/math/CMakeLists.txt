bridgerec_add_target(bridgerec_math STATIC
  SOURCES dot.h linear_algebra.cc linear_algebra.h matrix.h optimizer.cc optimizer.h random.h
          sum_rows.cc sum_rows.h
  PUBLIC bridgerec_base absl::function_ref absl::status Eigen3::Eigen PkgConfig::openblas
  PRIVATE hwy::hwy)
# Eigen is built for any processor, so its products go to OpenBLAS, which dispatches at run time.
target_compile_definitions(bridgerec_math PUBLIC EIGEN_USE_BLAS EIGEN_DONT_PARALLELIZE)

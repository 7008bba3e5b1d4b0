# The tests share this precompiled header, so it needs their optimization level.
add_compile_options(-O0)
set(precompiled_header_target test_support)

bridgerec_add_target(test_support STATIC
  SOURCES files.cc files.h paths.cc paths.h requests.h status_matchers.h
  PUBLIC bridgerec_base bridgerec_proto GTest::gmock)
target_precompile_headers(test_support PRIVATE <cmake/precompiled.h> <gmock/gmock.h>)
# Only this file depends on where the checkout is, so ccache can share the other objects.
set_property(SOURCE paths.cc PROPERTY COMPILE_DEFINITIONS BRIDGEREC_SOURCE="${PROJECT_SOURCE_DIR}"
             BRIDGEREC_PROGRAM="$<TARGET_FILE:bridgerec>")

add_subdirectory(advice)
add_subdirectory(datasets)
add_subdirectory(models)
add_subdirectory(process)

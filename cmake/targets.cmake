# Each source directory defines one target with these functions. A target lists its files, and every
# library whose headers they include; scripts/check_includes.py compares both with the sources.

# Appends `target`, its directory, files and direct dependencies to link_graph.tsv.
function(bridgerec_record_target target)
  cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY ${PROJECT_SOURCE_DIR}
             OUTPUT_VARIABLE directory)
  set(row ${target}\t${directory})
  foreach(property SOURCES LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
    get_property(values TARGET ${target} PROPERTY ${property})
    list(JOIN values " " values)
    string(APPEND row "\t${values}")
  endforeach()
  file(APPEND ${PROJECT_BINARY_DIR}/link_graph.tsv "${row}\n")
endfunction()
file(WRITE ${PROJECT_BINARY_DIR}/link_graph.tsv "")

# bridgerec_add_target(<target> STATIC|OBJECT|EXECUTABLE SOURCES <file>...
#                      [PUBLIC <library>...] [PRIVATE <library>...])
# A library is PUBLIC if a header includes it. `precompiled_header_target`, which a directory may
# set, names the target whose precompiled header this one uses.
function(bridgerec_add_target target type)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  if(type STREQUAL "EXECUTABLE")
    add_executable(${target} ${arg_SOURCES})
  else()
    add_library(${target} ${type} ${arg_SOURCES})
  endif()
  target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  bridgerec_record_target(${target})
  if(NOT precompiled_header_target)
    return()
  endif()
  target_link_libraries(${target} PRIVATE bridgerec_precompiled)
  if(NOT target STREQUAL precompiled_header_target)
    target_precompile_headers(${target} REUSE_FROM ${precompiled_header_target})
  endif()
endfunction()

# bridgerec_add_tests(<target> [LABEL <label>] SOURCES <file>... PRIVATE <library>...)
# Adds a GoogleTest executable. The tests with the label "thread" also run under ThreadSanitizer.
function(bridgerec_add_tests target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "LABEL" "")
  bridgerec_add_target(${target} EXECUTABLE ${arg_UNPARSED_ARGUMENTS} GTest::gmock_main)
  add_dependencies(all_tests ${target})
  if(arg_LABEL)
    add_dependencies(${arg_LABEL}_tests ${target})
    set(properties PROPERTIES LABELS ${arg_LABEL})
  endif()
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 ${properties})
endfunction()

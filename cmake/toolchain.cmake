if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "bridgerec needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is "
                      "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# The compiler's run-time libraries are newer than Debian's. Programs in the build directory use them
# where they are, which is beside the real file of libgomp, and an installation has a copy.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libgomp.so OUTPUT_VARIABLE library
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
file(REAL_PATH ${library} library)
cmake_path(GET library PARENT_PATH compiler_runtime)
list(APPEND CMAKE_BUILD_RPATH ${compiler_runtime})

# CMake would also look in its own prefix, where it may keep private builds of libraries.
set(CMAKE_SYSTEM_PREFIX_PATH /usr/local /usr /)

# Debian's Abseil includes <ciso646>, which has a #warning.
add_compile_options(-Wno-cpp)

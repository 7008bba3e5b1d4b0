# Compiles through ccache where it is installed, unless another launcher is set.
find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  # The base directory lets checkouts share results, and the sloppiness admits precompiled headers.
  # The compiler may be a wrapper script, from which ccache can tell neither its type nor its version.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_DEPEND=1 CCACHE_INODECACHE=1
      CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_COMPILERTYPE=gcc
      CCACHE_COMPILERCHECK=string:${CMAKE_CXX_COMPILER_VERSION} ${CCACHE_PROGRAM})
endif()

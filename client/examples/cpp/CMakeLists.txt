cmake_minimum_required(VERSION 4.4)
project(recommend LANGUAGES C CXX)

find_package(bridgerec REQUIRED)

add_executable(recommend recommend.cc)
target_link_libraries(recommend PRIVATE bridgerec::client)

cmake_minimum_required(VERSION 3.18)
project(carom VERSION 1.0.0 DESCRIPTION "2D game physics with exact bounces" LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" carom_on_top)
option(CAROM_COMMAND "Build the carom command" ${carom_on_top})
option(CAROM_TESTS "Build the tests, examples and benchmarks" ${carom_on_top})
option(CAROM_WERROR "Treat warnings as errors" OFF)
option(CAROM_UNITY "Compile the library as one unit, which is faster; linters want it off" ON)
set(CAROM_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(carom_on_top AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/options.cmake)
add_subdirectory(src)

if(CAROM_COMMAND)
  add_subdirectory(cli)
endif()
if(CAROM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

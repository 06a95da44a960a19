cmake_minimum_required(VERSION 3.22)
project(mitibench VERSION 0.3.0 LANGUAGES C CXX
        DESCRIPTION "Measures what CPU security mitigations and firmware updates cost")

option(MITIBENCH_TESTS "Build the tests" OFF)
option(MITIBENCH_WERROR "Treat compiler warnings as errors" OFF)
option(MITIBENCH_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(MITIBENCH_PLUGINS_ONLY "Build only the plugins, and a test program that runs them" OFF)

include(cmake/Settings.cmake)
include(cmake/Targets.cmake)

add_subdirectory(plugins)
if(MITIBENCH_PLUGINS_ONLY)
  include(tests/plugins/drive/drive_case.cmake)
  return()
endif()
add_subdirectory(runner)
add_subdirectory(configs)

if(MITIBENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

include(cmake/Packaging.cmake)

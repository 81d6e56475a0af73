# The suite alone, as a project for ctest.
cmake_minimum_required(VERSION 3.18)
project(hip-graph-cts LANGUAGES NONE)

set(HIP_GRAPH_CTS_ARGS "" CACHE STRING "Options for every run, as a shell would take them")
separate_arguments(options UNIX_COMMAND "${HIP_GRAPH_CTS_ARGS}")

enable_testing()
include(HipGraphCts.cmake)
hip_graph_cts_add_tests(ARGS ${options})

# hip_graph_cts_add_tests([PROGRAM path] [ARGS option...])
#
# Adds a CTest test for each folder of the suite, such as hip-graph-cts/graph/clone, labelled with its area and its topic.
# ARGS go to every run. Each test leaves its reports in hip-graph-cts-reports/AREA/TOPIC, under the build folder.
function(hip_graph_cts_add_tests)
  cmake_parse_arguments(PARSE_ARGV 0 CTS "" PROGRAM ARGS)
  if(NOT CTS_PROGRAM)
    find_program(HIP_GRAPH_CTS hip-graph-cts REQUIRED)
    set(CTS_PROGRAM "${HIP_GRAPH_CTS}")
  endif()
  execute_process(COMMAND "${CTS_PROGRAM}" list OUTPUT_VARIABLE ids RESULT_VARIABLE result)
  if(NOT result EQUAL 0)
    message(FATAL_ERROR "`${CTS_PROGRAM} list` failed: ${result}")
  endif()
  # Another build of the suite may have other folders.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${CTS_PROGRAM}")

  string(REGEX REPLACE "([^/\n]+/[^/\n]+)[^\n]*\n" "\\1;" folders "${ids}")
  list(REMOVE_DUPLICATES folders)
  foreach(folder ${folders})
    string(REPLACE "/" ";" labels "hip-graph-cts/${folder}")
    add_test(NAME "hip-graph-cts/${folder}"
      COMMAND "${CTS_PROGRAM}" "${folder}" --out "${CMAKE_CURRENT_BINARY_DIR}/hip-graph-cts-reports/${folder}" ${CTS_ARGS})
    # A run uses every GPU, and some leaves measure a whole device.
    set_tests_properties("hip-graph-cts/${folder}" PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 4 RESOURCE_LOCK gpu)
  endforeach()
endfunction()

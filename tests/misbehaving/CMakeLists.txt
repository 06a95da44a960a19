# Plugins that go wrong on purpose, for the end-to-end tests. Each has a folder to itself.
mitibench_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}")
mitibench_plugin(faults test-plugins/faults ${sources})

foreach(fault IN ITEMS crash_on_load hang_on_load wrong_abi no_entry bad_table)
  mitibench_plugin(${fault} test-plugins/${fault} ${fault}.c)
endforeach()

# Plugins that must keep working: the examples, and one of each release, built with its own header.
mitibench_plugin(sum test-plugins/examples ../../plugins/examples/c/sum.c)
mitibench_plugin(sort test-plugins/examples ../../plugins/examples/cpp/sort.cpp)
foreach(release IN ITEMS 0.1 0.2 0.3)
  string(REPLACE "." "_" name released_${release})
  mitibench_plugin(${name} test-plugins/${release} ../fixtures/${release}/plugin/sum.c)
  target_include_directories(plugin_${name} BEFORE PRIVATE ../fixtures/${release}/plugin)
endforeach()

# A plugin that reports counters and histograms of its own.
mitibench_plugin(counting test-plugins/counting counting/counting.cpp)

# A user's plugin with a name that a release after 0.1 has bundled.
mitibench_plugin(namesake test-plugins/namesake namesake/namesake.cpp)

# A program for campaigns to run, which crashes when asked to.
add_executable(misbehaving_tool tool.c)
set_target_properties(misbehaving_tool PROPERTIES
  OUTPUT_NAME tool RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test-plugins/tool")

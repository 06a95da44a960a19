find_package(nlohmann_json 3.10 REQUIRED)
# Debian's PCRE2 has no file for CMake, and the cross build has no pkg-config.
find_path(PCRE2_INCLUDE_DIR pcre2.h REQUIRED)
find_library(PCRE2_LIBRARY pcre2-8 REQUIRED)

mitibench_bundled_plugin(command)
# Reading the program's figure is not timed, and the JSON parser is slow to compile.
set_source_files_properties(figure.cpp PROPERTIES COMPILE_OPTIONS $<IF:$<CONFIG:Debug>,-O0,-O1>)
target_include_directories(plugin_command SYSTEM PRIVATE ${PCRE2_INCLUDE_DIR})
target_compile_definitions(plugin_command PRIVATE
  PCRE2_CODE_UNIT_WIDTH=8 $<$<PLATFORM_ID:Windows>:PCRE2_STATIC>)
target_link_libraries(plugin_command PRIVATE
  plugins_common nlohmann_json::nlohmann_json ${PCRE2_LIBRARY})

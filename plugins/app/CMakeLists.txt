# The libraries' versions and settings are part of the work, and so never change.
execute_process(COMMAND "${PROJECT_SOURCE_DIR}/scripts/app-sources.sh" COMMAND_ERROR_IS_FATAL ANY)
set(sources "${PROJECT_SOURCE_DIR}/build/app-sources")

file(GLOB lua "${sources}/lua/src/*.c")
list(FILTER lua EXCLUDE REGEX "/(lua|luac|linit|ldblib|liolib|loadlib|loslib)\\.c$")
file(GLOB zstd "${sources}/zstd/lib/common/*.c" "${sources}/zstd/lib/compress/*.c"
               "${sources}/zstd/lib/decompress/*.c")
add_library(app_libraries STATIC "${sources}/sqlite/sqlite3.c" ${lua} ${zstd})
set_target_properties(app_libraries PROPERTIES POSITION_INDEPENDENT_CODE ON COMPILE_OPTIONS "")
target_include_directories(app_libraries SYSTEM PUBLIC
  "${sources}/boost" "${sources}/lua/src" "${sources}/sqlite" "${sources}/zstd/lib")
# A debug build is for the sanitizers, which have no need to wait for these to be optimised.
target_compile_options(app_libraries PRIVATE
  -w $<IF:$<CONFIG:Debug>,-O0,-Os> "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/="
  -include "${CMAKE_CURRENT_SOURCE_DIR}/library_settings.h")

# The process that app.build starts. Being static, it is the same whatever the system's libraries.
add_executable(app_step step/main.c)
set_target_properties(app_step PROPERTIES OUTPUT_NAME app-step
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${MITIBENCH_PLUGIN_DIR}")
target_compile_options(app_step PRIVATE -O2 -fno-sanitize=all)
target_link_options(app_step PRIVATE -static -fno-sanitize=all)

mitibench_bundled_plugin(app)
add_dependencies(plugin_app app_step)
target_compile_definitions(plugin_app PRIVATE BOOST_ASIO_DISABLE_CO_AWAIT)
target_link_libraries(plugin_app PRIVATE plugins_common app_libraries ${CMAKE_DL_LIBS}
  "$<$<PLATFORM_ID:Windows>:ws2_32;mswsock>")

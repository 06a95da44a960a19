find_package(benchmark REQUIRED)
# RHEL 9 ships Boost without its CMake files.
find_package(Boost 1.74 QUIET CONFIG)
if(NOT Boost_FOUND)
  find_package(Boost 1.74 REQUIRED MODULE)
endif()
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(pugixml REQUIRED)
find_package(simdjson REQUIRED)
find_package(yaml-cpp REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

add_library(runner_settings INTERFACE)
target_include_directories(runner_settings INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(runner_settings INTERFACE
  fmt::fmt nlohmann_json::nlohmann_json Boost::headers Threads::Threads)

mitibench_folder(text PURE FAST)
mitibench_folder(model PURE FAST USES text)
mitibench_folder(mitigations PURE USES text model)
mitibench_folder(stats PURE FAST)
mitibench_folder(figures PURE FAST USES text model stats)
mitibench_folder(compare PURE FAST USES text model stats figures)
mitibench_folder(history PURE FAST USES text model stats figures compare)
mitibench_folder(import PURE USES text model mitigations)
mitibench_folder(profile PURE USES text model)
mitibench_folder(report PURE USES text model stats figures compare history)

mitibench_folder(os USES text model)
mitibench_folder(store USES text model mitigations stats figures compare import profile os)
mitibench_folder(trial FAST USES text model mitigations os)
mitibench_folder(run USES text model mitigations stats figures compare profile os store trial)
mitibench_folder(campaign USES text model mitigations stats figures compare profile report os run)
mitibench_folder(cli USES text model mitigations stats figures compare history import profile report os store run campaign)

target_link_libraries(runner_model PRIVATE simdjson::simdjson)
target_link_libraries(runner_import PRIVATE pugixml::pugixml)
target_link_libraries(runner_profile PRIVATE yaml-cpp::yaml-cpp)
target_link_libraries(runner_os PRIVATE "$<$<PLATFORM_ID:Windows>:powrprof;setupapi;cfgmgr32>")
target_link_libraries(runner_trial PRIVATE mitibench::sdk benchmark::benchmark ${CMAKE_DL_LIBS})
target_link_libraries(runner_cli PRIVATE CLI11::CLI11)

target_compile_definitions(runner_trial PRIVATE BOOST_DLL_USE_STD_FS)
target_compile_definitions(runner_store PRIVATE
  MITIBENCH_PLUGIN_DIR="${MITIBENCH_PLUGIN_DIR}" MITIBENCH_DATA_DIR="${MITIBENCH_DATA_DIR}")
set_source_files_properties(cli/options.cpp model/trial_json.cpp
  "${CMAKE_CURRENT_BINARY_DIR}/version.cpp" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

include(../cmake/BuildInfo.cmake)
target_sources(runner_text PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/version.cpp")

get_property(include_checks GLOBAL PROPERTY mitibench_include_checks)
add_executable(mitibench main.cpp ${include_checks})
target_link_libraries(mitibench PRIVATE runner_cli)
set_target_properties(mitibench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

if(WIN32)
  enable_language(RC)
  set(resources "${CMAKE_CURRENT_SOURCE_DIR}/resources")
  configure_file(resources/mitibench.rc.in mitibench.rc @ONLY)
  set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/mitibench.rc" PROPERTIES
    OBJECT_DEPENDS "${resources}/mitibench.ico;${resources}/mitibench.manifest")
  target_sources(mitibench PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/mitibench.rc")
endif()

# The program makes its own completions and man page, so a build for another system has none.
if(NOT CMAKE_CROSSCOMPILING AND NOT WIN32)
  add_custom_command(TARGET mitibench POST_BUILD VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:mitibench>"
            "-DSHARE=${PROJECT_BINARY_DIR}/generated" -P "${PROJECT_SOURCE_DIR}/cmake/Generate.cmake")
endif()

get_property(plugins GLOBAL PROPERTY mitibench_bundled_plugins)
add_custom_target(product DEPENDS mitibench ${plugins})

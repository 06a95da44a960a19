# What `cmake --install` installs, and the packages that CPack makes of it.

include(CMakePackageConfigHelpers)

get_property(plugins GLOBAL PROPERTY mitibench_bundled_plugins)
set(library_dir lib/mitibench)
set(doc_dir share/doc/mitibench)
set(cmake_dir share/cmake/mitibench)

if(WIN32)
  install(TARGETS mitibench DESTINATION .)
  install(FILES scripts/check-windows.ps1 DESTINATION .)
  install(TARGETS ${plugins} DESTINATION ${MITIBENCH_PLUGIN_DIR})
else()
  set_target_properties(mitibench PROPERTIES INSTALL_RPATH "$ORIGIN/../${library_dir}")
  set_target_properties(${plugins} PROPERTIES INSTALL_RPATH "$ORIGIN/..")
  # Otherwise CMake pads the build tree's run path with empty entries, each the working folder.
  set_target_properties(mitibench ${plugins} PROPERTIES
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)

  if(NOT CMAKE_CROSSCOMPILING)
    set(collect RUNTIME_DEPENDENCY_SET libraries)
    install(DIRECTORY "${PROJECT_BINARY_DIR}/generated/" DESTINATION share)
  endif()
  install(TARGETS mitibench ${plugins} ${collect}
    RUNTIME DESTINATION bin LIBRARY DESTINATION ${MITIBENCH_PLUGIN_DIR})
  if(collect)
    install(${collect} DESTINATION ${library_dir} COMPONENT libraries EXCLUDE_FROM_ALL
      PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|udev|cap)\\.so")
    # scripts/archive-deps.sh builds this copy, which also runs on RHEL 9.
    install(CODE "
      file(GLOB copied \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${library_dir}/libbenchmark.so.*\")
      list(GET copied 0 copied)
      file(REAL_PATH \"\${copied}\" copied)
      file(COPY_FILE \"${PROJECT_SOURCE_DIR}/build/archive-deps/libbenchmark.so\" \"\${copied}\")"
      COMPONENT libraries EXCLUDE_FROM_ALL)
  endif()
endif()

install(TARGETS app_step RUNTIME DESTINATION ${MITIBENCH_PLUGIN_DIR})
install(DIRECTORY configs/ DESTINATION ${MITIBENCH_DATA_DIR} PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY plugins/examples DESTINATION ${MITIBENCH_DATA_DIR} PATTERN build EXCLUDE)
install(FILES README.md CHANGELOG.md DESTINATION ${doc_dir})
install(DIRECTORY docs DESTINATION ${doc_dir})

set_target_properties(mitibench_sdk PROPERTIES EXPORT_NAME sdk)
# The zip has no MinGW runtime for a plugin to load, so a plugin carries its own.
set(gcc_links "$<OR:$<LINK_LANG_AND_ID:C,GNU>,$<LINK_LANG_AND_ID:CXX,GNU>>")
target_link_options(mitibench_sdk INTERFACE
  $<INSTALL_INTERFACE:$<$<AND:$<PLATFORM_ID:Windows>,${gcc_links}>:-static>>)
install(DIRECTORY plugins/sdk/include/ DESTINATION include)
install(TARGETS mitibench_sdk EXPORT sdk INCLUDES DESTINATION include)
install(EXPORT sdk NAMESPACE mitibench:: FILE mitibenchConfig.cmake DESTINATION ${cmake_dir})
write_basic_package_version_file(mitibenchConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES "${PROJECT_BINARY_DIR}/mitibenchConfigVersion.cmake" DESTINATION ${cmake_dir})

install(CODE "
  set(notices_os ${MITIBENCH_OS})
  set(notices_dir ${doc_dir}/third-party)
  include(\"${CMAKE_CURRENT_LIST_DIR}/Notices.cmake\")"
  COMPONENT notices EXCLUDE_FROM_ALL)

set(CPACK_PACKAGE_FILE_NAME mitibench-${PROJECT_VERSION}-${MITIBENCH_OS}-${MITIBENCH_ARCH})
set(CPACK_PACKAGE_VENDOR mitibench)
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_LIST_DIR}/PackageContents.cmake")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
  set(CPACK_INCLUDE_TOPLEVEL_DIRECTORY OFF)
else()
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Runs CPU, memory, system call, context switch and storage workloads, tags each\nresult with the mitigation state, and compares results.")
  # The field is required.
  set(CPACK_DEBIAN_PACKAGE_MAINTAINER mitibench)
  set(CPACK_DEBIAN_PACKAGE_SECTION utils)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
include(CPack)

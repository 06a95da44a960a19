# Installs in `notices_dir` the distribution's copyright file for each library that a package for
# `notices_os` holds code of. It runs at packaging time, on Debian or Ubuntu.

# Installs as `name`.txt the notice of the package that owns `path`, and the licences it cites.
function(install_notice name path)
  execute_process(COMMAND dpkg-query --search "${path}"
    RESULT_VARIABLE failed OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:,]+" package "${owner}")
  file(REAL_PATH "/usr/share/doc/${package}/copyright" notice)
  if(failed OR NOT EXISTS "${notice}")
    message(FATAL_ERROR "No copyright file for ${name}: packages are made on Debian or Ubuntu, "
                        "with the package that owns ${path} installed, /usr/share/doc included")
  endif()
  set(destination "${CMAKE_INSTALL_PREFIX}/${notices_dir}")
  file(INSTALL "${notice}" DESTINATION "${destination}" RENAME ${name}.txt)

  file(READ "${notice}" text)
  string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" cited "${text}")
  list(REMOVE_DUPLICATES cited)
  foreach(licence IN LISTS cited)
    if(EXISTS "${licence}")
      get_filename_component(licence_name "${licence}" NAME)
      file(REAL_PATH "${licence}" licence)
      file(INSTALL "${licence}" DESTINATION "${destination}/common-licenses" RENAME ${licence_name})
    endif()
  endforeach()
endfunction()

install_notice(benchmark /usr/include/benchmark/benchmark.h)
install_notice(boost /usr/include/boost/version.hpp)
install_notice(cli11 /usr/include/CLI/CLI.hpp)
install_notice(fmt /usr/include/fmt/format.h)
install_notice(hwloc /usr/include/hwloc.h)
install_notice(nlohmann-json /usr/include/nlohmann/json.hpp)
install_notice(pcre2 /usr/include/pcre2.h)
install_notice(pugixml /usr/include/pugixml.hpp)
install_notice(simdjson /usr/include/simdjson.h)
install_notice(yaml-cpp /usr/include/yaml-cpp/yaml.h)
file(INSTALL "${CMAKE_CURRENT_LIST_DIR}/../build/app-sources/notices/"
  DESTINATION "${CMAKE_INSTALL_PREFIX}/${notices_dir}")
if(notices_os STREQUAL "windows")
  install_notice(gcc-runtime /usr/bin/x86_64-w64-mingw32-g++-posix)
  install_notice(mingw-w64 /usr/share/mingw-w64/include/windows.h)
else()
  install_notice(liburing /usr/include/liburing.h)
endif()

#!/usr/bin/env bash
# Fills build/windows-deps/prefix with the libraries of the Windows build, in the versions that
# Debian or Ubuntu packages. Needs no root, and does nothing when the prefix is up to date.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib/common.sh"
# shellcheck source=scripts/lib/apt.sh
source "$root/scripts/lib/apt.sh"

deps=$root/build/windows-deps
prefix=$deps/prefix
work=$deps/work

installed_version() { dpkg-query -W -f '${source:Version}\n' "$1" | head -n 1; }

# Cross-builds the source of the installed PACKAGE with the remaining CMake options. It takes the
# upstream tarball, because the distribution's patches assume Linux and its packaging tools.
# cmake_folder says where in the source the CMake project is, if not at the top.
cross_build() {
  local package=$1 folder=$work/$1 stamp=$prefix/$1.stamp wanted
  shift
  wanted="$(installed_version "$package") $("$compiler" --version | head -n 1) $*"
  [[ ! -f $stamp || $(<"$stamp") != "$wanted" ]] || return 0

  say "Building $package for Windows"
  fetch_source "$package" "$work/apt" "$folder"
  quietly cmake -S "$folder/source/${cmake_folder:-.}" -B "$folder/build" -G Ninja \
    --toolchain "$root/cmake/mingw-w64.cmake" --install-prefix "$prefix" \
    -DCMAKE_PROJECT_INCLUDE="$root/cmake/ccache.cmake" -DCMAKE_INSTALL_LIBDIR=lib \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG' -DCMAKE_CXX_STANDARD=17 \
    -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@"
  quietly cmake --build "$folder/build" --target install -j "$(nproc)"
  echo "$wanted" >"$stamp"
}

# Offers the header-only PACKAGE as find_package(NAME) with TARGET, through a link to FOLDER of
# /usr/include. The rest of /usr/include is for Linux and must stay off the compiler's path.
expose_headers() {
  local package=$1 name=$2 target=$3 folder=$4 version config=$prefix/lib/cmake/$2
  version=$(installed_version "$package" | sed -E 's/^[0-9]+://; s/[^0-9.].*//')
  ! grep -qsF "(PACKAGE_VERSION $version)" "$config/${name}ConfigVersion.cmake" || return 0
  mkdir -p "$config" "$prefix/include"
  ln -sfn "/usr/include/$folder" "$prefix/include/$folder"
  cat >"$config/${name}Config.cmake" <<EOF
if(NOT TARGET $target)
  add_library($target INTERFACE IMPORTED)
  get_filename_component(headers "\${CMAKE_CURRENT_LIST_DIR}/../../../include" ABSOLUTE)
  target_include_directories($target INTERFACE "\${headers}")
endif()
EOF
  cat >"$config/${name}ConfigVersion.cmake" <<EOF
set(PACKAGE_VERSION $version)
if(PACKAGE_VERSION VERSION_GREATER_EQUAL PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
EOF
}

# Only the tests need Catch2. Version 2 is a header, and version 3 a compiled library.
provide_catch2() {
  if [[ -f /usr/include/catch2/catch.hpp ]]; then
    expose_headers catch2 Catch2 Catch2::Catch2 catch2
  elif [[ -d /usr/include/catch2 ]]; then
    # A link left from version 2 would lead the installation into /usr/include.
    [[ ! -L $prefix/include/catch2 ]] || rm "$prefix/include/catch2"
    cross_build catch2 -DCATCH_INSTALL_DOCS=OFF -DCMAKE_CXX_FLAGS_RELEASE=-O0
  fi
}

[[ $# == 0 || $* == tests ]] || usage "scripts/windows-deps.sh [tests]"
command -v apt-get >/dev/null || die "the Windows build needs Debian or Ubuntu; a container will do"
compiler=x86_64-w64-mingw32-g++-posix
command -v $compiler >/dev/null || die "$compiler is not installed; run 'scripts/build.sh windows'"

mkdir -p "$prefix"
exec 9>"$deps/lock"
flock 9
rm -rf "$work"

expose_headers libboost-dev Boost Boost::headers boost
expose_headers libcli11-dev CLI11 CLI11::CLI11 CLI
expose_headers nlohmann-json3-dev nlohmann_json nlohmann_json::nlohmann_json nlohmann
cross_build libfmt-dev -DFMT_DOC=OFF -DFMT_TEST=OFF
cross_build libpcre2-dev -DPCRE2_BUILD_PCRE2GREP=OFF -DPCRE2_BUILD_TESTS=OFF \
  -DCMAKE_C_FLAGS_RELEASE='-O1 -DNDEBUG'
cross_build libpugixml-dev
cross_build libsimdjson-dev -DSIMDJSON_DEVELOPER_MODE=OFF -DSIMDJSON_ENABLE_THREADS=OFF \
  -DSIMDJSON_IMPLEMENTATION=fallback
cross_build libyaml-cpp-dev -DYAML_CPP_BUILD_TESTS=OFF -DYAML_CPP_BUILD_TOOLS=OFF \
  -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
# The given answers to Google Benchmark's probes save it from running them under Wine.
# Without winapifamily.h, version 1.7 does not look up the clock rate in the registry, and every
# process sleeps for a second to estimate it.
cross_build libbenchmark-dev -DBENCHMARK_ENABLE_TESTING=OFF -DBENCHMARK_ENABLE_WERROR=OFF \
  -DBENCHMARK_INSTALL_DOCS=OFF -DHAVE_STD_REGEX=1 -DHAVE_STEADY_CLOCK=1 -DHAVE_POSIX_REGEX=0 \
  -DHAVE_GNU_POSIX_REGEX=0 -DHAVE_PTHREAD_AFFINITY=0 -DCMAKE_CXX_FLAGS='-include winapifamily.h'
# hwloc's header names BaseTsd.h in capitals, which only a Windows filesystem finds.
echo '#include <basetsd.h>' >"$prefix/include/BaseTsd.h"
cmake_folder=contrib/windows-cmake cross_build libhwloc-dev -DHWLOC_ENABLE_TESTING=OFF \
  -DHWLOC_SKIP_LSTOPO=ON -DHWLOC_SKIP_TOOLS=ON -DCMAKE_C_FLAGS_RELEASE='-O0 -DNDEBUG' \
  -DCMAKE_C_STANDARD_INCLUDE_DIRECTORIES="$prefix/include"
[[ $# == 0 ]] || provide_catch2
rm -rf "$work"

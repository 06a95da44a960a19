# shellcheck shell=bash
# The legs of scripts/test.sh. A leg is a name in one of these lists and a function leg_NAME.
# shellcheck disable=SC2034,SC2154  # test.sh reads the lists, and common.sh sets root and python

all_legs=(release guests web windows arm64 packages sanitize fuzz lint timing-coarse)
# These run only when named, because they need a quiet machine or take too long for CI.
other_legs=(timing windows-full sanitize-full debian debian-13 newest powershell)
# The package groups that all_legs need besides `build` and `test`.
all_groups=(examples guests web windows wine arm64 packages clang sanitize lint)

leg_release() {
  build_release
  unit_tests release
  pytest_on release -m 'not timing'
}

leg_timing() {
  need_packages examples
  build_release
  pytest_on release -m timing
}

leg_timing-coarse() {
  need_packages examples
  build_release
  pytest_on release -m 'timing and coarse'
}

leg_lint() { "$root/scripts/lint.sh"; }

leg_sanitize() {
  build_sanitize sanitize_tests
  unit_tests sanitize -L sanitize
  end_to_end_tests sanitize sanitize
}

leg_sanitize-full() {
  build_sanitize all
  unit_tests sanitize
  end_to_end_tests sanitize
}

leg_fuzz() {
  build_sanitize fuzz_parsers
  tests/fuzz/run.sh
}

leg_windows() {
  build_windows wine_tests
  start_wine
  unit_tests windows -L wine
  end_to_end_tests windows wine
}

leg_windows-full() {
  build_windows all
  start_wine
  unit_tests windows
  end_to_end_tests windows
}

leg_arm64() {
  build_arm64
  "$python" -m pytest tests/arm64
}

leg_web() {
  need_packages build test web
  build_release
  MITIBENCH_BUILD=$root/build/release PYTHONPATH=tests/e2e "$python" -m pytest tests/web
}

leg_guests() {
  need_packages build test guests
  build_release
  MITIBENCH_BUILD=$root/build/release "$python" -m pytest tests/guests
}

leg_packages() {
  need_packages test wine
  "$root/scripts/package.sh"
  start_wine
  "$python" -m pytest tests/packages
}

leg_debian() {
  need_packages build test guests packages debian
  build_release
  "$root/scripts/archive-deps.sh"
  MITIBENCH_BUILD=$root/build/release "$python" -m pytest tests/debian
}

# Builds from source and runs in a Debian 13 tree, and runs this system's archive there.
leg_debian-13() {
  local tree=$root/build/debian-13 mirror
  need_packages build test packages debian
  ((EUID == 0)) || die "debootstrap needs root"
  build_release
  "$root/scripts/archive-deps.sh"
  if [[ ! -d $tree ]]; then
    # shellcheck disable=SC2016  # apt expands this
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sort -u | head -n 1)
    rm -rf "$tree.partial"
    quietly unshare --mount debootstrap --variant=minbase trixie "$tree.partial" "$mirror"
    mv "$tree.partial" "$tree"
  fi
  cp /etc/resolv.conf /etc/hosts "$tree/etc"
  mkdir -p "$tree/source" "$tree/archive"
  git -C "$root" ls-files -z | tar -c -C "$root" --null -T - | tar -x -C "$tree/source"
  quietly cpack --config "$root/build/release/CPackConfig.cmake" -G TGZ -B "$tree/tmp"
  tar -xf "$tree"/tmp/mitibench-*.tar.gz -C "$tree/archive" --strip-components=1
  # The mounts end with their namespace.
  # shellcheck disable=SC2016  # the inner shell expands these
  unshare --mount sh -ec 'for name in proc sys dev; do mount --rbind /$name "$0/$name"; done
    chroot "$0" sh -ec "cd /tmp; /archive/bin/mitibench run quick; /source/scripts/run.sh run quick"' "$tree"
}

leg_newest() {
  local libraries=$root/build/newest-libraries
  need_packages build test clang
  if [[ ! -d $libraries/lib/cmake ]]; then
    # libboost-headers alone lacks the CMake files, so the system's Boost would be found instead.
    from_conda_forge "$libraries" \
      benchmark 'catch2>=3' cli11 fmt libboost-devel nlohmann_json pcre2 pugixml simdjson yaml-cpp
    rm -rf "$root/build/newest"
  fi
  configure_for_tests newest
  for name in benchmark Boost Catch2 CLI11 fmt nlohmann_json PCRE2_INCLUDE pugixml simdjson \
    yaml-cpp; do
    grep -qF "${name}_DIR:PATH=$libraries/" "$root/build/newest/CMakeCache.txt" ||
      die "$name was not taken from $libraries; delete that folder and try again"
  done
  compile newest all
  unit_tests newest
  end_to_end_tests newest
}

# Debian has neither of these two programs.
leg_powershell() {
  local tools=$root/build/powershell
  need_packages test lint
  [[ -x $tools/bin/pwsh ]] || from_conda_forge "$tools" actionlint powershell
  "$tools/bin/actionlint" .github/workflows/*.yml
  micromamba run -p "$tools" "$python" -m pytest tests/powershell
}

# from_conda_forge FOLDER PACKAGE...
from_conda_forge() {
  command -v micromamba >/dev/null ||
    die "micromamba is not on PATH; install it as the Mamba project's manual describes"
  micromamba create -y -p "$1" --override-channels -c conda-forge "${@:2}"
}

build_release() {
  need_packages build test
  build_with_tests release all
}

# build_sanitize TARGET...
build_sanitize() {
  need_packages build test clang sanitize
  build_with_tests sanitize "$@"
}

# build_windows TARGET...
build_windows() {
  need_packages build test windows wine
  "$root/scripts/windows-deps.sh" tests
  build_with_tests windows "$@"
}

# The plugins app and command have no code of their own for arm64, and are left out to save time.
build_arm64() {
  need_packages build test arm64
  "$root/scripts/arm64-deps.sh"
  build_with_tests arm64 drive_case plugin_{cpu,memory,mitigation,platform,storage,switch,syscall}
}

# build_with_tests PRESET TARGET...: waits first if the same folder is being built in the background.
build_with_tests() {
  mkdir -p "$root/build"
  {
    flock 9
    configure_for_tests "$1"
    compile "$@"
  } 9>"$root/build/$1.lock"
}

# unit_tests PRESET [CTEST OPTION...]
unit_tests() {
  ctest --test-dir "$root/build/$1" --output-on-failure --no-tests=error --timeout 600 "${@:2}"
}

# end_to_end_tests PRESET [MARK]: all but those that need a quiet machine.
end_to_end_tests() { pytest_on "$1" -m "(not timing or coarse)${2:+ and $2}"; }

# pytest_on PRESET [PYTEST OPTION...]
pytest_on() {
  MITIBENCH_BUILD=$root/build/$1 "$python" -m pytest tests/e2e --durations=5 "${@:2}"
}

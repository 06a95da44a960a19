# shellcheck shell=bash
# The packages that each job needs, and their installation.

# One row per package: its group, then its name on Debian and Ubuntu, Fedora, and Arch.
# "-" means that none is needed there, or that the group works only on Debian and Ubuntu.
package_table='
build    g++                         gcc-c++                 gcc
build    cmake                       cmake                   cmake
build    ninja-build                 ninja-build             ninja
build    pkg-config                  pkgconf                 pkgconf
build    curl                        curl                    curl
build    libc6-dev                   glibc-static            glibc
build    make                        make                    make
build    tcl                         tcl                     tcl
build    xz-utils                    xz                      xz
build    libbenchmark-dev            google-benchmark-devel  benchmark
build    libboost-dev                boost-devel             boost
build    libcli11-dev                cli11-devel             cli11
build    libfmt-dev                  fmt-devel               fmt
build    libhwloc-dev                hwloc-devel             hwloc
build    libpcre2-dev                pcre2-devel             pcre2
build    libpugixml-dev              pugixml-devel           pugixml
build    libsimdjson-dev             simdjson-devel          simdjson
build    liburing-dev                liburing-devel          liburing
build    libyaml-cpp-dev             yaml-cpp-devel          yaml-cpp
build    nlohmann-json3-dev          json-devel              nlohmann-json
test     catch2                      catch-devel             catch2
test     ccache                      ccache                  ccache
test     time                        time                    time
test     python3-jsonschema          python3-jsonschema      python-jsonschema
test     python3-yaml                python3-pyyaml          python-yaml
test     valgrind                    valgrind                valgrind
test     python3-pytest              python3-pytest          python-pytest
examples apache2-utils               httpd-tools             apache
examples fio                         fio                     fio
examples fish                        fish                    fish
examples groff-base                  groff-base              groff
examples nginx-light                 nginx                   nginx
examples postgresql                  postgresql-server       postgresql
examples prometheus                  golang-github-prometheus prometheus
examples prometheus-node-exporter    node-exporter           prometheus-node-exporter
examples python3-junitparser         python3-junitparser     -
examples python3-pandas              python3-pandas          python-pandas
examples redis-server                redis                   redis
examples zsh                         zsh                     zsh
clang    clang                       clang                   clang
sanitize libclang-rt-dev             compiler-rt             compiler-rt
sanitize lld                         lld                     lld
windows  g++-mingw-w64-x86-64-posix  -                       -
wine     wine                        -                       -
wine     wine64                      -                       -
wine     wine64-preloader            -                       -
web      chromium                    chromium                chromium
web      fonts-dejavu-core           -                       -
web      libbenchmark-tools          -                       -
web      python3-scipy               python3-scipy           python-scipy
guests   busybox-static              -                       -
guests   cpio                        -                       -
guests   e2fsprogs                   -                       -
guests   qemu-system-x86             -                       -
arm64    g++-aarch64-linux-gnu       -                       -
arm64    qemu-user                   -                       -
examples ansible-core                ansible-core            ansible-core
debian   ansible-core                -                       -
debian   debootstrap                 -                       -
debian   fdisk                       -                       -
debian   ovmf                        -                       -
debian   openssh-client              -                       -
packages dpkg-dev                    -                       -
packages file                        -                       -
packages git                         -                       -
peers    fio                         fio                     fio
peers    hyperfine                   hyperfine               hyperfine
peers    likwid                      likwid                  -
peers    linux-perf                  perf                    perf
peers    rt-tests                    realtime-tests          rt-tests
apps     apache2-utils               httpd-tools             apache
apps     git                         git                     git
apps     nginx-light                 nginx                   nginx
apps     redis-server                redis                   redis
apps     sqlite3                     sqlite                  sqlite
lint     clang-format                clang-tools-extra       clang
lint     clang-tidy                  -                       -
lint     flake8                      python3-flake8          flake8
lint     g++-aarch64-linux-gnu       -                       -
lint     mypy                        python3-mypy            mypy
lint     shellcheck                  ShellCheck              shellcheck
'

# Prints the names in COLUMN (1 Debian, 2 Fedora, 3 Arch) of the given groups' packages.
package_names() {
  local column=$1 row
  shift
  while read -ra row; do
    if [[ ${#row[@]} -gt 0 && " $* " == *" ${row[0]} "* && ${row[column]} != - ]]; then
      echo "${row[column]}"
    fi
  done <<<"$package_table"
}

uses_apt() { grep -Eqs '^ID(_LIKE)?=.*(debian|ubuntu)' /etc/os-release; }

# Prints those of the given Debian packages that nothing installed is or provides.
missing_packages() {
  local installed name
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides} \n' |
    sed -n 's/,/ /g; s/^installed//p')
  for name; do
    [[ $installed == *" $name "* ]] || echo "$name"
  done
}

apt_install() {
  # The last two settings keep the servers that some tests need from starting as they are installed.
  local apt=(env DEBIAN_FRONTEND=noninteractive RUNLEVEL=1 SYSTEMD_OFFLINE=1
    apt-get -q -o DPkg::Lock::Timeout=300)
  say "Installing missing packages: $*"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "sudo is not installed; as root, run: apt-get install $*"
    apt=(sudo "${apt[@]}")
  fi
  # One unreachable third-party source fails the update but need not stop the installation.
  "${apt[@]}" update >&2 || say "warning: apt-get update failed; trying the lists at hand"
  "${apt[@]}" install -y --no-install-recommends "$@" >&2 ||
    die "cannot install the packages; as root, run: apt-get install $*"
}

name_packages() {
  say "Packages are installed automatically only on Debian and Ubuntu. Elsewhere you need:"
  say "  Fedora: dnf install $(package_names 2 "$@" | xargs)"
  say "  RHEL 9: the same, with the EPEL and CRB repositories enabled"
  say "  Arch:   pacman -S --needed $(package_names 3 "$@" | xargs)"
  say "  Others: the equivalents of $(package_names 1 "$@" | xargs)"
}

# Installs what is missing of the given groups. On other distributions it names their packages
# instead, until build/release has been configured.
need_packages() {
  local names
  if uses_apt; then
    mapfile -t names < <(package_names 1 "$@")
    mapfile -t names < <(missing_packages "${names[@]}")
    ((${#names[@]} == 0)) || apt_install "${names[@]}"
  elif [[ $* != build || ! -f ${root:?}/build/release/build.ninja ]]; then
    name_packages "$@"
  fi
}

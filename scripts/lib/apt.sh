# shellcheck shell=bash
# An apt-get with lists and a cache of its own, which needs no root and leaves the system's alone.

# Prints a line for each of the distribution's own sources, of the TYPE deb or deb-src, with any
# further OPTIONS. apt reads the system's lists, so their format does not matter. Signatures are
# checked against the distribution's keyring.
source_list() {
  local type=$1 options=${2:-} origin uri suite component keyring
  # shellcheck disable=SC2016  # apt expands these
  apt-get indextargets --format '$(ORIGIN)|$(REPO_URI)|$(RELEASE)|$(COMPONENT)' \
    'Created-By: Packages' | sort -u | while IFS='|' read -r origin uri suite component; do
    [[ $origin =~ ^(Debian|Ubuntu)$ && $component =~ ^(main|universe)$ ]] || continue
    [[ $suite != *-backports && $suite != *-proposed* && $suite != experimental ]] || continue
    keyring=/usr/share/keyrings/${origin,,}-archive-keyring.gpg
    echo "$type [${options:+$options }signed-by=$keyring] $uri $suite $component"
  done
}

# private_apt FOLDER ARGUMENT...: apt-get, with the lists that fetch_lists put in FOLDER.
private_apt() {
  apt-get -q -o Dir::Etc::SourceList="$1/sources.list" -o Dir::Etc::SourceParts=/dev/null \
    -o Dir::State::Lists="$1/lists" -o Dir::Cache="$1/cache" \
    -o APT::Sandbox::User="$(id -un)" -o Acquire::Retries=3 "${@:2}"
}

# fetch_source PACKAGE LISTS FOLDER: unpacks the installed package's upstream source in FOLDER/source.
fetch_source() {
  local source
  source=$(dpkg-query -W -f '${source:Package}\n' "$1" | head -n 1)
  fetch_lists "$2" deb-src
  mkdir -p "$3/source"
  (cd "$3" && quietly private_apt "$2" source --download-only --tar-only --only-source "$source") ||
    die "cannot download the source package $source"
  tar -xf "$3"/*.orig.tar.*[zt2] -C "$3/source" --strip-components=1 --no-same-owner
}

# fetch_lists FOLDER TYPE [OPTIONS]: fills FOLDER, unless it is there already.
fetch_lists() {
  [[ ! -d $1 ]] || return 0
  mkdir -p "$1/lists/partial" "$1/cache"
  source_list "${@:2}" >"$1/sources.list"
  [[ -s $1/sources.list ]] ||
    die "apt knows no Debian or Ubuntu source; run 'apt-get update' as root and try again"
  quietly private_apt "$1" update || die "cannot fetch the distribution's lists of packages"
}

# This has been linted, but has not yet run on GitHub.
name: test

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    # Docker's default profile blocks io_uring and mount namespaces, whose tests would be skipped.
    container: {image: "debian:12", options: --privileged}
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: scripts/test.sh

  packages:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: scripts/package.sh
      - uses: actions/upload-artifact@v6
        with:
          name: packages
          path: build/packages
          if-no-files-found: error

  windows:
    needs: packages
    runs-on: windows-latest
    timeout-minutes: 20
    defaults:
      run:
        shell: powershell
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: packages
      - run: Expand-Archive -Path (Get-Item *.zip) -DestinationPath mitibench
      - run: Install-Module SpeculationControl -Scope CurrentUser -Force
      - run: diskperf -Y  # Windows Server has the disk counters off.
      - run: .\mitibench\check-windows.ps1

# Builds, tests and starts the game on each desktop, lints the code for Android, and checks the Kubernetes manifest.
name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_INCREMENTAL: 0
  CARGO_PROFILE_DEV_DEBUG: "false"

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Install the oldest Rust that the game builds with
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --no-self-update --profile default
          rustup default "$version"
      - name: Let the network tests make namespaces
        if: runner.os == 'Linux'
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: cargo xtask test
        env:
          # Ubuntu's own Chromium is a snap.
          CHROMIUM: /usr/bin/google-chrome
      - name: Put Mesa's OpenGL beside the game, since the runner has none
        if: runner.os == 'Windows' && !cancelled()
        run: |
          /c/msys64/usr/bin/pacman --sync --refresh --noconfirm mingw-w64-ucrt-x86_64-mesa
          cp /c/msys64/ucrt64/bin/*.dll target/debug/
          echo GALLIUM_DRIVER=llvmpipe >> "$GITHUB_ENV"
      # miniquad insists on a GPU on macOS, and a runner there may have none.
      - name: Start the game
        if: ${{ !cancelled() }}
        run: cargo xtask smoke ${{ runner.os == 'macOS' && '--window-optional' || '' }}

  others:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: cargo xtask cross android
      - run: pipx run kubernetes-validate --strict app/packaging/kubernetes.yaml

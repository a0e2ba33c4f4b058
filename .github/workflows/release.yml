# Pushing a tag such as v0.2.0 builds every package and the server's image, drafts a release of them,
# and publishes the web build if the repository has GitHub Pages.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # With no Pages site the address is empty, and the packages say how to get one.
  site:
    runs-on: ubuntu-latest
    permissions:
      pages: read
    outputs:
      address: ${{ steps.pages.outputs.base_url && format('{0}/', steps.pages.outputs.base_url) || '' }}
    steps:
      - id: pages
        uses: actions/configure-pages@v5
        continue-on-error: true

  pages:
    if: github.ref_type == 'tag' && needs.site.outputs.address != ''
    needs: [site, package]
    uses: ./.github/workflows/pages.yml
    permissions:
      contents: read
      pages: write
      id-token: write

  package:
    needs: site
    strategy:
      fail-fast: false
      matrix:
        include:
          # In an old Ubuntu, since a binary needs a C library as new as its builder's.
          - { runner: ubuntu-24.04, container: "ubuntu:22.04", target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, container: "ubuntu:22.04", target: aarch64-unknown-linux-gnu }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-latest, target: x86_64-apple-darwin }
          - { runner: ubuntu-latest, target: aarch64-linux-android }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      BANKSHOT_DEFAULT_SITE: ${{ needs.site.outputs.address }}
      # So that Windows needs no Visual C++ runtime installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - name: Install Rust in the container
        if: matrix.container
        shell: bash
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates curl gcc libc6-dev
          curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --profile minimal
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: rustup target add ${{ matrix.target }}
      - name: Fetch Android's tools and signing key
        if: endsWith(matrix.target, 'android')
        env:
          KEYSTORE: ${{ secrets.ANDROID_KEYSTORE_BASE64 }}
        run: |
          "$ANDROID_HOME/cmdline-tools/latest/bin/sdkmanager" "platforms;android-35" "build-tools;35.0.0"
          if [ -n "$KEYSTORE" ]; then
            base64 --decode <<< "$KEYSTORE" > "$RUNNER_TEMP/keystore"
            echo "ANDROID_KEYSTORE=$RUNNER_TEMP/keystore" >> "$GITHUB_ENV"
          fi
      - run: cargo xtask dist ${{ matrix.target }}
        env:
          ANDROID_KEYSTORE_PASSWORD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: target/dist/*
          if-no-files-found: error

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo xtask web
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: target/web/bankshot-web.zip
          if-no-files-found: error

  # The image goes into the release as a file, for `docker load`.
  image:
    needs: site
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, processor: x86_64 }
          - { runner: ubuntu-24.04-arm, processor: aarch64 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: docker build --file app/packaging/Containerfile --build-arg BANKSHOT_DEFAULT_SITE --tag bankshot-server .
        env:
          BANKSHOT_DEFAULT_SITE: ${{ needs.site.outputs.address }}
      - name: Start it, and drain it
        run: |
          docker run --detach --name host --read-only --network none --env BANKSHOT_NETWORK=loopback bankshot-server
          trap 'docker logs host' EXIT
          timeout 60 sh -c 'until docker exec host bankshot admin status; do sleep 1; done'
          # The command ends with the container, so it is the host's exit code that counts.
          docker exec --detach host bankshot admin drain
          test "$(timeout 60 docker wait host)" = 0
      - name: Save it
        run: |
          version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
          docker tag bankshot-server "bankshot-server:$version"
          docker save bankshot-server | gzip > "bankshot-server-$version-image-${{ matrix.processor }}.tar.gz"
      - uses: actions/upload-artifact@v4
        with:
          name: image-${{ matrix.processor }}
          path: bankshot-server-*.tar.gz
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [package, web, image]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum bankshot* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

# A tag such as v0.2.0 makes a release with one file for each system, and publishes the site. For the site, the
# repository's Pages must have "GitHub Actions" as their source, and its github-pages environment must admit tags.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older image, since the program needs a C library that is at least as new as the one it was built with.
          - { os: ubuntu-22.04, targets: x86_64-unknown-linux-gnu }
          - { os: windows-latest, targets: x86_64-pc-windows-msvc }
          - { os: macos-latest, targets: aarch64-apple-darwin x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      CARGO_INCREMENTAL: 0
      # Otherwise the program would need Visual C++'s runtime beside it.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      TARGETS: ${{ matrix.targets }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Build
        run: |
          for target in $TARGETS; do
            rustup target add "$target"
            cargo build --release --locked --target "$target"
          done
      # An archive keeps the permission to run, which a bare download loses.
      - name: Start it, and pack it
        run: |
          mkdir downloads
          case $RUNNER_OS in
          Linux)
            cp "target/$TARGETS/release/showreel" .
            ./showreel list
            tar -czf downloads/showreel-linux-x86_64.tar.gz showreel LICENSE
            ;;
          Windows)
            cp "target/$TARGETS/release/showreel.exe" downloads/showreel-windows-x86_64.exe
            downloads/showreel-windows-x86_64.exe list
            ;;
          macOS)
            lipo -create -output showreel target/*-apple-darwin/release/showreel
            codesign --force --sign - showreel
            ./showreel list
            tar -czf downloads/showreel-macos.tar.gz showreel LICENSE
            ;;
          esac
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ runner.os }}
          path: downloads
          if-no-files-found: error

  site:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: scripts/web --out site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  release:
    needs: program
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: download-*
          merge-multiple: true
          path: downloads
      - run: gh release create "$GITHUB_REF_NAME" downloads/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: site
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

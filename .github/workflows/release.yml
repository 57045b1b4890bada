# Builds a binary for each system when a version tag is pushed, and attaches them to a draft release.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, ending: "" }
          - { runner: macos-latest, target: aarch64-apple-darwin, ending: "" }
          - { runner: macos-latest, target: x86_64-apple-darwin, ending: "" }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, ending: .exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: retort${{ matrix.ending }}
    steps:
      - uses: actions/checkout@v6
      - name: Build
        run: |
          rustup update stable
          rustup target add "$TARGET"
          cargo build --release --locked --target "$TARGET"
      - name: Check that it gives the same results as everywhere else
        if: matrix.target != 'x86_64-apple-darwin'
        run: cargo test --release --locked --target "$TARGET" --test all signature
      - name: Pack
        run: |
          .ci/pack "target/$TARGET/release/$PROGRAM" "$TARGET" retort
          if [ "$RUNNER_OS" = Windows ]; then 7z a "retort-$TARGET.zip" retort; else tar czf "retort-$TARGET.tar.gz" retort; fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: retort-${{ matrix.target }}.*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes retort-*
        env:
          GH_TOKEN: ${{ github.token }}

name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program runs only where the C library is as new as the one that it was built with.
          - { runner: ubuntu-latest, platform: linux, container: "rust:1-bookworm" }
          - { runner: macos-latest, platform: macos }
          - { runner: windows-latest, platform: windows }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      NAME: deckpress-${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update
      - run: cargo install cargo-about --version 0.9.3 --features cli --locked
      - run: scripts/release "dist/$NAME"
      - if: matrix.platform == 'windows'
        run: 7z a "$NAME.zip" "./dist/$NAME"
      - if: matrix.platform != 'windows'
        run: tar -czf "$NAME.tar.gz" -C dist "$NAME"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform }}
          path: ${{ env.NAME }}.*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: tar -xzf deckpress-linux.tar.gz
      # Adobe's terms come before the programs, and each program's link is the agreement to them.
      - run: |
          sed "s|(\.\./|($GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME/|" licences/download.md >notes.md
          programs=()
          for archive in deckpress-*.tar.gz deckpress-*.zip; do
            programs+=("$archive#I agree to Adobe's terms above: download $archive")
          done
          gh release create "$GITHUB_REF_NAME" --notes-file notes.md "${programs[@]}" deckpress-linux/games/*.pdf
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

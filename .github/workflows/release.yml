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
          - { runner: ubuntu-22.04, platform: linux }
          - { runner: macos-latest, platform: macos }
          - { runner: windows-latest, platform: windows }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: deckpress-${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: scripts/release "dist/$NAME"
      - if: matrix.platform == 'windows'
        run: 7z a "$NAME.zip" "./dist/$NAME"
      - if: matrix.platform != 'windows'
        run: tar -czf "$NAME.tar.gz" -C dist "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: ${{ env.NAME }}.*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: tar -xzf deckpress-linux.tar.gz
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes ./*.tar.gz ./*.zip deckpress-linux/games/*.pdf
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

# The README's test command and the stand-alone app on each system. A tag such as v1.2.0 makes a release of the apps.
name: Check and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux app runs on systems as new as the one that built it, so that one is old.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: .ci/run # the same command, after the system packages, and allowing no skip
      - if: runner.os != 'Linux'
        run: python tools/run.py check
      - run: python tools/run.py app
      - if: runner.os == 'Linux'
        run: .venv/bin/python -m tools.platforms.desktop dist/retro-crib/retro-crib
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/retro-crib-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
      - run: gh release upload "$GITHUB_REF_NAME" retro-crib-* --clobber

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
        # A Linux app runs on systems as new as the one that built it, so that is the oldest which GitHub keeps.
        system: [ubuntu-24.04, windows-latest, macos-latest]
        # These are the oldest Python that setup.cfg allows, the one that the app carries, and the newest release.
        python: ["3.10", "3.11", "3.x"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      - if: runner.os == 'Linux'
        run: .ci/run # the same command, after the system packages, and allowing no skip
      - if: runner.os != 'Linux'
        run: python tools/run.py check
      - if: matrix.python == '3.11'
        run: python tools/run.py app
      - if: matrix.python == '3.11' && runner.os == 'Linux'
        run: .venv/bin/python -m tools.platforms.desktop dist/retro-crib/retro-crib
      - if: matrix.python == '3.11'
        uses: actions/upload-artifact@v7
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
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
      - run: gh release upload "$GITHUB_REF_NAME" retro-crib-* --clobber

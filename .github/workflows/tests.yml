# The tests on three systems. Started by hand, it also publishes the site on GitHub Pages.
name: Tests and site

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install -e ".[test]"
      - name: The quick tests, and every notebook against its saved outputs
        run: python -m pytest -q -n 2
      - name: The model answers, and programs that use files
        if: runner.os != 'Linux'
        run: python -m pytest -q -n 2 -m thorough tests/test_notebooks.py tests/check/test_programs_files.py
      - name: The model answers, the homework, and the other long suites
        if: runner.os == 'Linux'
        run: |
          python -m pip install -e ".[homework]"
          python -m pytest -q -n 2 -m thorough

  publish:
    if: github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install ".[site]"
      - run: cardlib site --out build/site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/site
      - id: deploy
        uses: actions/deploy-pages@v4

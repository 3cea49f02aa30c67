name: Test

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        # Linux runs everything. The others run what could differ there: paths, processes, and a build in a browser.
        include:
          - system: ubuntu-latest
            python: "3.11"
            tests: tests
          - system: windows-latest
            python: "3.13"
            tests: tests/macros/project tests/macros/publish/books tests/macros/publish/test_building.py tests/browser/test_serve.py tests/browser/test_folder.py
          - system: macos-latest
            python: "3.14"
            tests: tests/macros/project tests/macros/publish/books tests/macros/publish/test_building.py tests/browser/test_serve.py tests/browser/test_folder.py
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install --requirement requirements-dev.txt
      - run: python -m pip install --no-deps --editable .
      - run: python -m playwright install --with-deps chromium
      - run: python -m pytest --numprocesses 2 ${{ matrix.tests }}

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml

.PHONY: serve build test lint bench lock

serve: $(VENV)/.installed
	$(BIN)/tableside serve --strict

build: $(VENV)/.installed
	$(BIN)/tableside build --strict

test: $(VENV)/.browser
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(TESTS)

lint: $(VENV)/.development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deno lint macros tests
	$(BIN)/deno check macros/web
	$(BIN)/deno fmt --check macros/web

bench: $(VENV)/.browser
	$(BIN)/python -m tests.benchmarks $(BENCH)

lock: $(VENV)/.development
	$(LOCK) --extra dev --output-file requirements-dev.txt
	$(LOCK) --constraint requirements-dev.txt --output-file requirements.txt

$(VENV)/.installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("Tableside needs Python 3.11 or newer." if sys.version_info < (3, 11) else 0)'
	@echo "Installing into $(VENV)"
	$(PYTHON) -m venv $(VENV)
	$(PIP) --requirement requirements.txt
	$(PIP) --no-deps --editable .
	@touch $@

$(VENV)/.development: $(VENV)/.installed requirements-dev.txt
	$(PIP) --requirement requirements-dev.txt
	@touch $@

$(VENV)/.browser: $(VENV)/.development
	$(BIN)/python -m tests.support.chromium
	@touch $@

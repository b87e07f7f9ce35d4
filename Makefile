PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test bench animation

run: .venv/installed
	$(BIN)/conjugate-lab

test: .venv/installed-for-tests
	$(BIN)/python -m benchmarks.find_chromium
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -q -rs

bench: .venv/installed-for-tests
	$(BIN)/python -m benchmarks.find_chromium
	$(BIN)/python -m benchmarks $(ONLY)

animation: .venv/installed-for-tests
	$(BIN)/python -m benchmarks.find_chromium
	$(BIN)/python -m benchmarks.animation

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-for-tests: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed

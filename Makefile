BIN := .venv/bin

# A Mac's own python3 is too old, so others are tried too. `make run PYTHON=...` tries only that one.
PYTHONS := python3 python3.15 python /opt/homebrew/bin/python3 /usr/local/bin/python3
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 15))'

# A .venv that is too old, broken or half made is made again.
VENV_WORKS := { $(BIN)/python $(NEW_ENOUGH) && $(BIN)/python -c 'import pip'; } 2>/dev/null
NEW_VENV := $(shell $(VENV_WORKS) || echo new-venv)

.PHONY: run site test bench animation new-venv

run: .venv/installed
	$(BIN)/conjugate-lab

TO := site
site: .venv/installed
	$(BIN)/conjugate-lab site "$(TO)"

test: .venv/installed-for-tests
	$(BIN)/python -m benchmarks.find_chromium
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -q -rfEs -n 2 --dist worksteal

bench: .venv/installed-for-tests
	$(BIN)/python -m benchmarks.find_chromium
	$(BIN)/python -m benchmarks $(ONLY)

animation: .venv/installed-for-tests
	$(BIN)/python -m benchmarks.find_chromium
	$(BIN)/python -m benchmarks.animation

new-venv:
	@for python in $(if $(PYTHON),"$(PYTHON)",$(PYTHONS)); do \
		"$$python" $(NEW_ENOUGH) 2>/dev/null || continue; \
		echo "Making .venv with $$python"; \
		rm -rf .venv; "$$python" -m venv .venv && $(VENV_WORKS) && exit 0; \
	done; \
	if [ -z "$(PYTHON)" ] && command -v uv >/dev/null; then \
		rm -rf .venv; uv venv --seed --python '>=3.15' .venv && $(VENV_WORKS) && exit 0; \
	fi; \
	echo "Conjugate Lab needs Python 3.15 or newer, with its venv module, and $(if $(PYTHON),$(PYTHON) is not that,none was found)."; \
	echo "Install Python from https://www.python.org/downloads/ (on Debian or Ubuntu, the package"; \
	echo "python3-venv), or install uv. Then run make again."; \
	exit 1

.venv/installed: pyproject.toml $(NEW_VENV)
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-for-tests: pyproject.toml $(NEW_VENV)
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed

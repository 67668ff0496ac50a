PYTHON ?= $(if $(shell python3.15 -c "print(1)" 2>/dev/null),python3.15,python3)
BIN := .venv/bin
# Each of these files marks a finished step of the set-up.
VENV := .venv/.python3.15
PRACTICE := .venv/.practice
DEV := .venv/.dev
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -r

.PHONY: setup run test test-slow lint bench screenshots

setup: $(DEV)

$(VENV):
	$(if $(shell $(PYTHON) -c "import bot; print(1)" 2>/dev/null),,$(error Floe needs Python 3.15 or later. Install it, or name it with PYTHON=/path/to/python))
	$(PYTHON) -m venv --clear .venv
	@touch $@

$(PRACTICE): $(VENV) pyproject.toml requirements.txt requirements-practice.txt
	$(INSTALL) requirements-practice.txt
	@touch $@

$(DEV): $(VENV) pyproject.toml $(wildcard requirements*.txt)
	$(INSTALL) requirements-dev.txt
	@touch $@ $(PRACTICE)

run: $(PRACTICE)
	$(BIN)/floe

test: $(DEV)
	$(BIN)/pytest -q -n 3

test-slow: $(DEV)
	$(BIN)/pytest -q -n 3 -m "slow or thorough"

lint: $(DEV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(DEV)
	$(BIN)/python -m benchmarks

screenshots: $(DEV)
	$(BIN)/python -m tests.screenshots docs/pictures

PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint words

# Options go in ARGS: make run ARGS="--port 9000"
run: .venv/installed words
	$(BIN)/sobremesa run --simulate $(ARGS)

test: .venv/installed-test
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

words: .venv/installed
	@$(BIN)/python tools/catalogues.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable . babel
	@touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@

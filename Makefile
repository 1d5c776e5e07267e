PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := tools/javascript/node_modules/.bin
PRETTIER := $(NODE_BIN)/prettier --print-width 110 --log-level warn 'companion/**/*.{js,css}' 'tools/*/*.{js,mjs}'

.PHONY: run test test-all lint lint-js format words lock docs reference pictures
.PHONY: boards bundle card dist windows vm home-assistant

# Options go in ARGS: make run ARGS="--port 9000"
run: .venv/installed words
	$(BIN)/sobremesa run --simulate $(ARGS)

test: .venv/installed-test
	$(BIN)/pytest -n auto -m "not long" $(ARGS)

# With the browsers, the installer, the power cuts and the other long ones.
test-all: .venv/installed-test
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python tools/check_imports.py

# This one needs Node.js.
lint-js: tools/javascript/node_modules
	$(NODE_BIN)/eslint --config tools/javascript/eslint.config.mjs companion
	$(PRETTIER) --check

format: .venv/installed-lint tools/javascript/node_modules
	$(BIN)/ruff check --quiet --select I --fix .
	$(BIN)/ruff format --quiet .
	$(PRETTIER) --write

tools/javascript/node_modules: tools/javascript/package.json
	npm install --prefix tools/javascript --no-package-lock --no-audit --no-fund --silent
	@touch $@

# Any warning fails it, and a broken link is one. Every page is read anew, or an old link would go unchecked.
docs: .venv/installed-docs
	$(BIN)/sphinx-build --quiet --fresh-env --fail-on-warning --conf-dir docs . site
	@echo "To read it, with its search: $(BIN)/python -m http.server --bind 127.0.0.1 --directory site"

# The API reference, from the docstrings and the JSDoc comments.
reference: .venv/installed-test
	$(BIN)/python -m tools.reference

# Remakes the pictures of the manual and the READMEs. It needs Chromium and poppler. For one: ARGS=table.png
pictures: .venv/installed-test words
	$(BIN)/python -m tools.pictures $(ARGS)

# After a change to the dependencies. ARGS=--upgrade takes the newest of everything.
lock: .venv/installed-lint
	$(BIN)/python -m tools.lock $(ARGS)

bundle: .venv/installed-lint
	$(BIN)/python -m tools.bundle $(ARGS)

# After Raspberry Pi Imager has written a card: make card ARGS="--language es"
card: .venv/installed-lint words
	$(BIN)/python -m tools.bundle
	$(BIN)/sobremesa card $(ARGS)

# This one needs root, QEMU and mmdebstrap.
vm: .venv/installed-test words
	$(BIN)/python -m tests.systemd.vm $(ARGS)

# Tries a table against a real Home Assistant, which it installs. It needs Linux and Mosquitto.
home-assistant: .venv/installed-test .venv/installed-lint words
	$(BIN)/python -m tests.home_assistant $(ARGS)

# Needs KiCad 6, gerbv and OpenSCAD.
boards: .venv/installed
	$(BIN)/python -m tools.boards $(ARGS)

# A zip that runs on Windows by double-click. It needs micromamba.
windows: .venv/installed-lint
	$(BIN)/python tools/windows.py

# All that a user would download, in dist/. It needs micromamba.
dist: .venv/installed-lint words
	$(BIN)/python -m tools.dist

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

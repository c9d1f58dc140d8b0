# Every target sets up what it needs in .venv. Only Python 3.11 or later must be installed.
# Name another interpreter with PYTHON=…, and pass arguments on with ARGS="…".

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# Three workers more than cores, as the tests of real processes mostly wait.
WORKERS = $(shell $(BIN)/python -c 'import os; print(min(8, (os.cpu_count() or 1) + 3))')
PYTEST = $(BIN)/python -m pytest --numprocesses $(WORKERS) --dist loadfile --no-loadscope-reorder
PINS := pyproject.toml constraints.txt
# Only the checks of the table page use Node. Without it they are skipped, but not in CI.
NODE_TOOLS := $(if $(CI)$(shell command -v npm),node_modules/.package-lock.json)
BENCHMARKS ?= engines thinking doudizhu changpai pad slow_claims live_claims ratings evening pictures commands first_visit load computers scale operating year

NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
PYTHON ?= $(shell for python in python3 python3.11 python3.12 python3.13 python3.14 python; do \
	$$python $(NEW_ENOUGH) 2>/dev/null && echo $$python && exit; done; echo python3)

.PHONY: help play web run doctor quick test lint bench

help:
	@echo "make play     play against the computer in this terminal"
	@echo "make web      the same in the browser; with ARGS=--lan, phones nearby can join"
	@echo "make run      serve Discord and Telegram, with the tokens in .env"
	@echo "make doctor   check the settings, and print the invite links"
	@echo "make quick    lint and the fast tests, in about a minute"
	@echo "make test     run all the tests"
	@echo "make lint     check style, types and the import rule"
	@echo "make bench    run the benchmarks: $(BENCHMARKS)"

play run doctor: .venv/has-paizhuo
	@exec $(BIN)/paizhuo $@ $(ARGS)

web: .venv/has-paizhuo
	@exec $(BIN)/paizhuo play --web $(ARGS)

# The other folders start servers and processes.
quick: lint
	$(PYTEST) -m "not slow" tests/games tests/bot tests/test_*.py $(ARGS)

test: .venv/has-dev .venv/aiogram $(NODE_TOOLS)
	$(PYTEST) $(ARGS)

lint: .venv/has-dev $(NODE_TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(if $(NODE_TOOLS),npm run --silent lint,@echo "The page's script is not checked: that needs Node.")

bench: .venv/has-dev .venv/has-peers
	@status=0; for name in $(BENCHMARKS); do \
		echo "== python -m benchmarks.$$name"; \
		$(BIN)/python -m benchmarks.$$name $(ARGS) || status=1; \
	done; exit $$status

.venv/has-paizhuo: $(BIN)/python $(PINS)
	@echo "Installing Paizhuo in .venv. This takes a minute, once." >&2
	@$(INSTALL) --editable .
	@touch $@

.venv/has-dev .venv/has-peers: .venv/has-%: $(BIN)/python $(PINS)
	@echo "Installing Paizhuo and its $* group in .venv. This takes a minute, once." >&2
	@$(INSTALL) --editable '.[$*]'
	@touch $@ .venv/has-paizhuo

node_modules/.package-lock.json: package-lock.json
	npm ci --silent --ignore-scripts

# A test checks Telegram's launch data against aiogram, whose pins conflict with ours.
.venv/aiogram: $(BIN)/python
	@$(INSTALL) --no-deps --upgrade --target $@ aiogram==3.31.0 aiofiles==25.1.0 magic-filter==1.0.12

# Debian ships Python without the pip that venv needs, but a pip of the system's can supply it.
$(BIN)/python:
	@$(PYTHON) $(NEW_ENOUGH) 2>/dev/null || { \
		echo "Paizhuo needs Python 3.11 or later, and found: $$($(PYTHON) --version 2>&1)."; \
		echo "Install a newer one from python.org, or name it: make PYTHON=/path/to/python3.11"; \
		exit 1; } >&2
	@$(PYTHON) -m venv --clear .venv >/dev/null 2>&1 || { \
		$(PYTHON) -m venv --clear --without-pip .venv && \
		$(PYTHON) -m pip --python $@ install --quiet pip 2>/dev/null; } || { \
		rm -rf .venv; \
		echo "$(PYTHON) cannot make a virtual environment in this folder."; \
		echo "On Debian or Ubuntu, run: sudo apt install python3-venv"; \
		exit 1; } >&2

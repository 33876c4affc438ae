PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
PYTEST = $(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

.PHONY: run demo dev quick test lint bench stress

run: $(VENV)/.run
	$(BIN)/clubladder serve $(ARGS)

demo: $(VENV)/.run
	$(BIN)/clubladder demo $(ARGS)

# Reloads on a change and shows tracebacks, with a made-up club.
dev: $(VENV)/.run
	$(BIN)/python -m clubladder.dev $(ARGS)

quick: $(VENV)/.dev
	$(PYTEST) -m "not browser and not process"

# `make test DB=postgresql` runs those that use the database, on a throwaway server.
test: $(VENV)/.dev
ifeq ($(DB),postgresql)
	$(BIN)/python -m tests.postgres $(PYTEST) -m "django_db and not browser"
else
	$(PYTEST)
endif

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks $(ARGS)
	$(BIN)/python -m tests.benchmarks.phone

stress: $(VENV)/.dev
	$(BIN)/pytest -q -s tests/stress $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@ $(VENV)/.run

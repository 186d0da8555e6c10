PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
DEMO := --db demo.tg

.PHONY: demo test lint models

demo: $(VENV)/.has-files
	$(BIN)/timegraph ingest examples $(DEMO)
	$(BIN)/timegraph ask "When did the ferry dispute begin?" --explain $(DEMO)
	$(BIN)/timegraph ask "When did Josiah Crake resign?" $(DEMO)
	$(BIN)/timegraph ask "What time did the alarm sound?" $(DEMO)
	$(BIN)/timegraph ask "When did Marwick return to Greenland?" $(DEMO)
	$(BIN)/timegraph sparql "SELECT ?what WHERE { ?event tg:during cal:2016 ; tg:phrase ?what }" $(DEMO)

test: $(VENV)/.has-test
	$(BIN)/python -m pytest

lint: $(VENV)/.has-test $(VENV)/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

models: $(VENV)/.has-train
	$(BIN)/python -m analysis.training

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

# An editable install with one extra.
$(VENV)/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@

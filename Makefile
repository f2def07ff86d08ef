PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: study serve test lint bench reports

study: $(VENV)/.core
	@$(BIN)/xling study

serve: $(VENV)/.core
	@$(BIN)/xling serve

test: $(VENV)/.test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy xling

bench: $(VENV)/.dev
	$(BIN)/python -m benchmarks.speed

reports: $(VENV)/.core
	$(BIN)/python -m scripts.public_study
	$(BIN)/xling fidelity texts/sample/ru.txt texts/sample/en-altered.txt --report reports/fidelity.html

$(VENV)/.core: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/.test $(VENV)/.dev: $(VENV)/.%: $(VENV)/.core
	$(BIN)/pip install --quiet --editable ".[$*]"
	@touch $@

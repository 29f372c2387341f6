PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

.PHONY: run test check lint bench openapi system-packages core

run: .venv/.run
	$(BIN)/kibitz-service $(ARGS)

test: system-packages core
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

# Those that need no server or browser and take a few seconds at most.
QUICK := tests/engine tests/formats tests/deals/test_numbered.py tests/release/test_library.py \
	tests/search/test_solver.py tests/house/test_referee.py tests/fair/test_door.py \
	$(addprefix tests/advice/test_,$(addsuffix .py,causes explanations languages reasons review))

check: lint core
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(QUICK) $(ARGS)

system-packages:
	@.ci/system-packages

# Compiled before the tests, or each process that they start would compile it too.
core: .venv/.dev
	$(BIN)/python -c "import kibitz; kibitz.warm_up()"

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.bench
	$(BIN)/python -m bench.solver $(ARGS)

openapi: .venv/.run
	$(BIN)/python -m kibitz_service.openapi

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(INSTALL) .
	@touch $@

.venv/.dev .venv/.bench: .venv/.%: pyproject.toml | $(BIN)/python
	$(INSTALL) ".[$*]"
	@touch $@ .venv/.run

PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench soak vm gallery pictures kit

run: .venv/.run
	$(BIN)/turnlight $(ARGS)

test: .venv/.test
	$(BIN)/pytest $(ARGS)

lint: .venv/.test .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.test
	$(BIN)/python -m compileall -q rules display device
	$(BIN)/python -m tests.bench $(ARGS)

soak: .venv/.test
	TURNLIGHT_SOAK=1 TURNLIGHT_FUZZ=3000 $(BIN)/pytest tests/soak tests/device/saves tests/device/files/test_fuzz.py $(ARGS)

vm: .venv/.test
	$(BIN)/pytest -v -o 'python_files=check_*.py' --durations=0 tests/vm $(ARGS)

gallery: .venv/.test
	$(BIN)/python -m tests.soak.gallery build/gallery

pictures: .venv/.test
	$(BIN)/python -m tests.pictures

kit: .venv/.test
	$(BIN)/python -m hardware.kit $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	$(BIN)/python -m compileall -q rules display device
	touch $@

.venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.[$*]'
	touch $@

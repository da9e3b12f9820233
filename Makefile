PYTHON ?= python3
BIN := .venv/bin
BENCH ?= command launch workers interfaces scoring precision libraries stock

.PHONY: install demo test lint bench results

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint constraints.txt --editable ".[dev]"
	touch $@

demo: install
	$(BIN)/sayso run "put the duck in the bin" --scene toys

test: install
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright
	$(BIN)/lint-imports

bench: install
	for name in $(BENCH); do $(BIN)/python benchmarks/$$name.py || exit; done

results: install
	$(BIN)/python benchmarks/results.py

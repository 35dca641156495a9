PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
BUILD_INPUTS = pyproject.toml setup.py $(wildcard csrc/*.c csrc/*.h csrc/*.py)

# Here a failed compile is an error, not a quiet fall back to the Python deck.
export PYCARDS_REQUIRE_C = 1

.PHONY: play test lint clean

play: $(VENV)/built
	@$(BIN)/pycards gofish

test: $(VENV)/built $(VENV)/has-test
	$(BIN)/python -m pytest

lint: $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	for source in csrc/*.c; do for options in "" -DPYCARDS_SPARE_NODES=100; do \
	    $(CC) -std=c11 -O2 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror \
	        $$options -c $$source -o /dev/null || exit 1; \
	done; done

clean:
	rm -rf $(VENV) build dist *.egg-info pycards/_native*.so

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/built: $(BUILD_INPUTS) | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/has-%: pyproject.toml | $(VENV)/built
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@

PYTHON ?= python3
VENV ?= .venv
TESTS ?= not exhaustive
CARD ?= csrc/card.c
BIN = $(VENV)/bin
BUILD_INPUTS = pyproject.toml setup.py pycards/_sources.py $(wildcard csrc/*.c csrc/*.h csrc/*/*.* pycards/bots/*.inc)
# Another Python may have left its own build here since.
BUILD_INPUTS += $(wildcard pycards/_native*.so)
STRICT_CC = $(CC) -std=c11 -O2 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror -c -o /dev/null
PYTHON_HEADERS = $(shell $(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("include"))')
# Python fixes its callbacks' parameters, and keeps function pointers as void pointers.
FOR_PYTHON = -Icsrc -isystem "$(PYTHON_HEADERS)" -Wno-unused-parameter -Wno-pedantic
IS_RECENT = -c 'import sys; sys.exit(sys.version_info < (3, 10))'
NEEDS = pycards needs Python 3.10 or newer
EXAMPLE = make $(or $(MAKECMDGOALS),play) PYTHON=python3.12
REQUIRE_RECENT = $(PYTHON) $(IS_RECENT) || { echo "$(NEEDS), and $(PYTHON) is not. Name one, as in: $(EXAMPLE)" >&2; exit 1; }
# It needs no venv and no build, and -B keeps it from writing in the clone.
CHECKER = PYTHONPATH=tests/c $(PYTHON) -B -m checker

# Here a failed compile is an error, not a quiet fall back to the Python deck.
export PYCARDS_REQUIRE_C = 1
# Recipes read this from the environment, where a space or a quote in it does no harm.
export CARD
# The tests start Python hundreds of times, and each start would compile the package afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test test-sb3 pythons lint bench train check-card time-card check-sanitized check-installs check-windows clean

play: $(VENV)/built
	@$(BIN)/pycards play

test: $(VENV)/built $(VENV)/has-test
	$(BIN)/python -m pytest -n auto --dist worksteal -m "($(TESTS)) and not sb3"

test-sb3: $(VENV)/built $(VENV)/has-test $(VENV)/has-sb3
	$(BIN)/python -m pytest -m sb3

# The oldest, the first whose headers can abort an older one, and the newest.
pythons: .pythons/3.10 .pythons/3.12 .pythons/3.15

lint: $(VENV)/has-test $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	for source in csrc/*.c csrc/engine/*.c; do $(STRICT_CC) $$source || exit 1; done
	for source in benchmarks/expert/*.c; do $(STRICT_CC) -Icsrc $$source || exit 1; done
	for source in tests/c/checker/*.c; do $(STRICT_CC) -std=gnu11 -Icsrc $$source || exit 1; done
	$(STRICT_CC) -DPYCARDS_SPARE_NODES=100 csrc/list.c
	for source in csrc/python/*.c; do $(STRICT_CC) $(FOR_PYTHON) $$source || exit 1; done

bench: $(VENV)/built $(VENV)/has-test $(VENV)/has-bench $(VENV)/has-rivals
	$(BIN)/python -m pytest -q benchmarks --benchmark-columns=median,iqr,rounds
	$(BIN)/python benchmarks/figures.py

train: $(VENV)/built $(VENV)/has-rl
	$(BIN)/python -m benchmarks.expert

check-card:
	@$(REQUIRE_RECENT)
	@$(CHECKER) -- "$$CARD"

time-card:
	@$(REQUIRE_RECENT)
	@$(CHECKER) --time -- "$$CARD"

check-sanitized: $(VENV)/has-test
	PYTHON="$$(cd $(BIN) && pwd)/python" bash .ci/check-sanitized

check-installs: | $(BIN)/pip
	PYTHON="$$(cd $(BIN) && pwd)/python" bash .ci/check-installs

check-windows:
	bash .ci/check-windows

clean:
	rm -rf $(VENV) .pythons build dist *.egg-info pycards/_native*.so

.pythons/%:
	micromamba create --yes --quiet --prefix "$(CURDIR)/$@" --channel conda-forge python=$* pip

$(VENV)/pyvenv.cfg:
	@$(REQUIRE_RECENT)
	$(PYTHON) -m venv $(VENV)

# A venv that uv made has no pip.
$(BIN)/pip: | $(VENV)/pyvenv.cfg
	@test -e $@ || $(BIN)/python -m ensurepip --default-pip >/dev/null

$(VENV)/built: $(BUILD_INPUTS) | $(BIN)/pip
	@$(BIN)/python $(IS_RECENT) || { echo "$(NEEDS), and $(VENV) has another. Delete it, then name one, as in: $(EXAMPLE)" >&2; exit 1; }
	@echo "Building pycards in $(VENV) ..."
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/has-rivals: benchmarks/requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --requirement $<
	@touch $@

$(VENV)/has-sb3: tests/requirements-sb3.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --requirement $<
	@touch $@

# By name, as a path would compile the extension again. With no such package installed, pip
# would look for a stranger's, so the first line stops that.
$(VENV)/has-%: pyproject.toml | $(VENV)/built
	@$(BIN)/python -m pip show pycards-cffi >/dev/null
	$(BIN)/python -m pip install --quiet 'pycards-cffi[$*]'
	@touch $@

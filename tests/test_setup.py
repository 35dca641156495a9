"""What the Makefile does with a Python that is too old, or a venv that it did not make."""

import shlex
import sys

import pytest
from helpers import ROOT, output_of, posix_only, run

pytestmark = posix_only("the Makefile is for a POSIX shell")


@pytest.fixture
def old_python(tmp_path):
    """A venv's folder, whose Python says that it is 3.9."""
    folder = tmp_path / "old"
    (folder / "bin").mkdir(parents=True)
    (folder / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9, 6)")
    python = folder / "bin/python"
    python.write_text(f'#!/bin/sh\nPYTHONPATH="{folder}" exec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    return python


def test_an_old_python_is_refused_before_it_makes_a_venv(old_python, tmp_path):
    venv = tmp_path / "venv"
    done = run(["make", "play", f"PYTHON={old_python}", f"VENV={venv}"], cwd=ROOT)
    assert done.returncode != 0
    assert "needs Python 3.10 or newer" in done.stderr
    assert "PYTHON=" in done.stderr
    assert not venv.exists()


def test_a_venv_of_an_old_python_is_named_and_left_alone(old_python):
    venv = old_python.parent.parent
    (venv / "bin/pip").touch()
    (venv / "pyvenv.cfg").touch()
    done = run(["make", "play", f"PYTHON={shlex.quote(sys.executable)}", f"VENV={venv}"], cwd=ROOT)
    assert done.returncode != 0
    assert f"{venv} has another. Delete it" in done.stderr
    assert old_python.exists()


@pytest.mark.exhaustive
def test_a_venv_without_pip_gets_it_and_keeps_its_python(tmp_path):
    """That is the kind that `uv run` makes."""
    output_of([sys.executable, "-m", "venv", "--without-pip", "--prompt=theirs", tmp_path])
    settings = (tmp_path / "pyvenv.cfg").read_text()
    output_of(["make", tmp_path / "bin/pip", f"VENV={tmp_path}"], cwd=ROOT)
    assert (tmp_path / "pyvenv.cfg").read_text() == settings
    assert str(tmp_path) in output_of([tmp_path / "bin/pip", "--version"])

"""Where the extension is built, loaded or missed in an unusual way."""

import ast
import importlib.util
import runpy
import shutil
import sys
import sysconfig
from unittest.mock import Mock

import pytest
from helpers import ROOT, output_of, python_output

MINGW = shutil.which("x86_64-w64-mingw32-gcc")
SUBINTERPRETERS = "_interpreters" if sys.version_info >= (3, 13) else "_xxsubinterpreters"


@pytest.fixture
def build_options(monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr("cffi.FFI", Mock())
    sysconfig.get_config_vars()  # loads them while the platform is still the true one
    return lambda: runpy.run_path("csrc/python/build.py")["ffi"].set_source.call_args.kwargs


def test_windows_is_asked_for_c11(build_options, monkeypatch):
    # MSVC rejects `restrict` otherwise, and the install would fall back to Python in silence.
    monkeypatch.setattr("sys.platform", "win32")
    assert build_options()["extra_compile_args"] == ["/std:c11"]


def test_a_free_threaded_build_does_without_the_stable_abi(build_options, monkeypatch):
    monkeypatch.setitem(sysconfig.get_config_vars(), "Py_GIL_DISABLED", 1)
    options = build_options()
    assert (options["py_limited_api"], options["undef_macros"]) == (False, ["Py_TARGET_ABI3T"])
    assert "Py_LIMITED_API" not in dict(options["define_macros"])


@pytest.mark.exhaustive
@pytest.mark.skipif(not MINGW, reason="needs mingw")
def test_the_lock_of_free_threaded_windows_needs_no_pthreads(tmp_path):
    (tmp_path / "Python.h").write_text("#define Py_GIL_DISABLED 1\n", encoding="utf-8")
    (tmp_path / "pthread.h").write_text("#error MSVC has no such header\n", encoding="utf-8")
    flags = ["-std=c11", "-Wall", "-Werror", "-DWIN32_LEAN_AND_MEAN", f"-I{tmp_path}"]
    assembly = output_of([MINGW, *flags, "-S", "-o", "-", ROOT / "csrc/python/lock.c"])
    assert "AcquireSRWLockExclusive" in assembly


def test_a_freezer_that_reads_imports_finds_cffis_backend():
    nodes = ast.walk(ast.parse((ROOT / "pycards/_extension.py").read_bytes()))
    imports = [node.names[0].name for node in nodes if isinstance(node, ast.Import)]
    assert "_cffi_backend" in imports


@pytest.mark.skipif(not importlib.util.find_spec(SUBINTERPRETERS), reason="no subinterpreters")
@pytest.mark.parametrize("config", ["legacy", "isolated"][: 1 + (sys.version_info >= (3, 13))])
def test_the_main_interpreter_gets_c_after_a_subinterpreter(config):
    use = "import pycards as p; print(p.BACKEND, p.Deck('2S 2C').discard_pairs(), flush=True)"
    script = f"""
        import sys, {SUBINTERPRETERS} as interpreters
        if sys.version_info >= (3, 13):
            other = interpreters.create({config!r})
        else:
            other = interpreters.create(isolated=False)
        interpreters.run_string(other, f"import sys; sys.path[:] = {{sys.path}}; " + {use!r})
        interpreters.destroy(other)
        {use}
    """
    shares_a_gil = config == "legacy" and not sysconfig.get_config_var("Py_GIL_DISABLED")
    backends = "c" if shares_a_gil else "python", "c"
    expected = [f"{backend} [(Card('2S'), Card('2C'))]" for backend in backends]
    assert python_output(script, PYCARDS_BACKEND="").splitlines() == expected


def test_a_half_made_extension_module_is_imported_again():
    # This is what a subinterpreter leaves behind from Python 3.13.
    script = """
        import sys, types
        sys.modules["pycards._native"] = types.ModuleType("pycards._native")
        import pycards
        print(pycards.CDeck().draw())
    """
    assert python_output(script) == "A♥\n"


SETUPS = {
    "installed": ("", ["is not built", "compiler", "PYCARDS_REQUIRE_C to 1", "uv pip"], "hides"),
    "source folder": (
        "os.mkdir('csrc'); open('csrc/card.c', 'w').close()",
        ["hides any installed copy", "pip install"],
        "--force-reinstall",
    ),
    "frozen": ("sys.frozen = True", ["Freeze this program again"], "compiler"),
    "pypy": ("sys.implementation.name = 'pypy'", ["only on CPython", "Python deck"], "compiler"),
}


@pytest.mark.parametrize("setup", SETUPS)
def test_the_advice_fits_the_reason_that_there_is_no_extension(setup, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "pycards", tmp_path / "pycards", ignore=shutil.ignore_patterns("*.so"))
    monkeypatch.chdir(tmp_path)
    change, wanted, unwanted = SETUPS[setup]
    script = f"""
        import os, sys
        sys.modules["pycards._native"] = None  # or an editable install would find the real one
        {change}
        import pycards
        try:
            pycards.CDeck()
        except pycards.BackendError as error:
            print(error)
        try:
            from pycards import c
        except ImportError as error:
            print(error)
    """
    from_deck, from_import = python_output(script).splitlines()
    assert [phrase for phrase in wanted if phrase not in from_deck] == []
    assert unwanted not in from_deck
    assert from_import == f"pycards.c needs the C extension, but {from_deck}"

"""Runs the manual. A block whose first line names a file is saved as that file, `pycon` blocks
are doctests, and `console` blocks are run. `sh` blocks install or build, which CI does itself."""

import doctest
import importlib
import inspect
import json
import os
import re
import shutil
import sys

import pytest
from helpers import COMMAND, ROOT, exhaustive, output_of

import pycards
from pycards import arena, bots, envs, games, pictures, poker

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
SLOW = "arena", "bots", "recipes", "training"  # these play many games, measure odds or train a bot
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def save(code, folder):
    name = re.match(r"(?:#|/\*) (\w+\.\w+)", code)[1]
    (folder / name).write_text(code, encoding="utf-8")


@pytest.mark.parametrize(
    "page",
    [exhaustive(page) if page.stem in SLOW else page for page in PAGES],
    ids=lambda page: page.name,
)
def test_examples(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "csrc", tmp_path / "csrc")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    names = {}
    for language, code in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language in ("python", "c"):
            save(code, tmp_path)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            assert doctest.DocTestRunner().run(test, clear_globs=False).failed == 0
            names = test.globs
        elif language == "console" and sys.platform != "win32":  # they are for a POSIX shell
            for command, expected in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", code, re.MULTILINE):
                actual = output_of(["sh", "-c", command], cwd=tmp_path, env={"PATH": path})
                checker = doctest.OutputChecker()
                assert checker.check_output(expected, actual, doctest.ELLIPSIS), actual
        else:
            assert language in ("console", "sh", "text")


@each_page
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(
        r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.exhaustive
def test_the_full_training_run_beats_normal(tmp_path):
    page = (ROOT / "docs/training.md").read_text(encoding="utf-8")
    for language, code in BLOCK.findall(page):
        if language == "python":
            save(code, tmp_path)
    train, measure = re.search(r"```sh\npython (train.*)\npycards (.*)", page).groups()
    output_of([sys.executable, *train.split()], cwd=tmp_path, timeout=1_200)
    report = output_of([*COMMAND, *measure.split(), "--json"], cwd=tmp_path, timeout=1_200)
    assert json.loads(report)["win_rates"][0] >= 0.57


MODULES_WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(ROOT.glob("pycards/**/*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]
PUBLIC = {
    name: getattr(module, name)
    for module in (pycards, arena, bots, envs, games, pictures, poker)
    for name in module.__all__
}


@pytest.mark.parametrize("name", MODULES_WITH_EXAMPLES)
def test_the_examples_in_docstrings(name):
    # An error gives its package as its module, so doctest finds its examples only there.
    modules = map(importlib.import_module, {name, name.partition("._")[0]})
    failed, attempted = map(sum, zip(*map(doctest.testmod, modules), strict=True))
    assert (failed, attempted > 0) == (0, True)


def test_every_public_name_is_in_the_manual():
    manual = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    names = [*PUBLIC, *(name for name in vars(pycards.Deck) if not name.startswith("_"))]
    assert [name for name in names if not re.search(rf"`[\w.]*\b{name}\b", manual)] == []


def test_every_public_class_function_and_method_has_help():
    def lacks_help(thing):
        return not inspect.getdoc(thing) or (thing.__doc__ or "").startswith(f"{name}(")

    lacking = []
    for name, thing in PUBLIC.items():
        is_ours = getattr(thing, "__module__", "").startswith("pycards")
        if is_ours and callable(thing) and lacks_help(thing):
            lacking.append(name)
        if is_ours and inspect.isclass(thing):
            for member, value in inspect.getmembers(thing):
                is_code = inspect.isroutine(value) or isinstance(value, property)
                if is_code and not member.startswith("_") and not inspect.getdoc(value):
                    lacking.append(f"{name}.{member}")
    assert lacking == []

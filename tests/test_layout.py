import ast
import inspect
import re
import typing
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest
from helpers import ROOT

import pycards
from pycards import arena, bots, envs, games, poker

LAYERS = [
    *("_errors", "_checks", "_stored", "_odds", "_native", "_extension", "_cards", "pictures"),
    *("_deck", "_tricks", "poker", "games", "bots", "arena", "envs", "_terminal", "_cli"),
]
# Each is made only when it is called, and a comment there says why.
LATE_IMPORTS = {("card.py", "pictures._svg"), ("_view.py", "_json")}
ARCHITECTURE = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
SOURCES = sorted(path.relative_to(ROOT) for path in ROOT.glob("pycards/*/**/*.py"))
PUBLIC = [
    getattr(each, name)
    for each in (pycards, poker, games, bots, arena, envs)
    for name in each.__all__
]


def relative_imports(path):
    for node in ast.walk(ast.parse((ROOT / path).read_text(encoding="utf-8"))):
        is_relative = isinstance(node, ast.ImportFrom) and node.level
        if is_relative and (path.name, node.module) not in LATE_IMPORTS:
            yield node


@pytest.mark.parametrize("path", SOURCES, ids=str)
def test_a_layer_imports_only_what_earlier_layers_offer(path):
    allowed = {f"pycards.{name}" for name in LAYERS[: LAYERS.index(path.parts[1])]}
    if "pycards._stored" in allowed:  # these are apart, so that `import pycards` loads neither
        allowed |= {"pycards._stored.json_text", "pycards._stored.old"}
    if path.parts[1] == "_cli":
        allowed.add("pycards")  # for the version
    imported = {
        resolve_name("." * node.level + (node.module or ""), ".".join(path.parts[:-1]))
        for node in relative_imports(path)
    }
    assert {
        name.removesuffix("._internal")
        for name in imported
        if not name.startswith(f"pycards.{path.parts[1]}")
    } <= allowed


def test_the_architecture_gives_the_layers_in_the_order_of_their_imports():
    rows = re.findall(r"(?m)^\| `pycards/(\w+)/` \|", ARCHITECTURE)
    folders = {path.parts[1] for path in SOURCES}
    assert rows == [layer for layer in LAYERS if layer in folders]
    assert set(rows) == folders


def test_every_source_file_that_the_architecture_names_exists():
    folders = "csrc", "pycards", "tests"
    files = [path.as_posix() for folder in folders for path in (ROOT / folder).rglob("*.*")]
    pages = ARCHITECTURE + (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8")
    names = set(re.findall(r"`([\w/]+\.(?:py|c|h))`", pages)) - {"Python.h"}
    assert len(names) > 20
    assert [name for name in names if not any(file.endswith(f"/{name}") for file in files)] == []


def imports_of(path):
    """The package's modules that a file imports, even within a function."""
    for node in relative_imports(path):
        base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
        for each in node.names:
            places = (base / f"{each.name}.py", base / each.name / "__init__.py")
            places += base.with_suffix(".py"), base / "__init__.py"
            yield next((place for place in places if (ROOT / place).exists()), None)


def test_there_is_no_import_cycle():
    graph = {path: set(imports_of(path)) for path in SOURCES}
    assert set(TopologicalSorter(graph).static_order()) >= set(SOURCES)


@pytest.mark.parametrize(
    "cls", [each for each in PUBLIC if inspect.isclass(each) and not typing.get_origin(each)]
)
def test_a_public_class_shows_its_source_and_types(cls):
    if not issubclass(cls, Exception):  # which give the package as their module, to print well
        assert f"class {cls.__name__}" in inspect.getsource(cls)
    types = inspect.get_annotations(cls, eval_str=True).values()
    assert not any(isinstance(each, str) for each in types)

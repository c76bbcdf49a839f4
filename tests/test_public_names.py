"""The names that the manual shows, and the docstrings that a reader of the code relies on."""

import ast
import inspect
import subprocess
import sys
from importlib import import_module

import pytest
from support import ROOT

import referee

# The templates of starters become users' own files.
SOURCES = [file for file in (ROOT / "referee").rglob("*.py") if file.parent.name != "templates"]


@pytest.mark.parametrize(
    "name", ["games.Game", "stats.llr", "testing.check_game", "contest.read_contest", "match"]
)
def test_a_public_name_works_after_a_plain_import(name):
    code = f"import referee; assert callable(referee.{name})"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_no_package_hides_a_public_function():
    assert not {path.stem for path in (ROOT / "referee").iterdir()} & set(referee.__all__)


def test_help_lists_the_shared_keywords_and_others_are_refused():
    assert {"games", "move_time", "jobs", "stop"} <= set(
        inspect.signature(referee.match).parameters
    )
    with pytest.raises(referee.InputError, match="unexpected keyword argument 'jobs'"):
        referee.play("dominoes", ["random", "random"], jobs=2)


def undocumented(file, module_name):
    """Yield what lacks a docstring. A method may rely on that of the one it overrides."""
    tree = ast.parse(file.read_text("utf-8"))
    if not ast.get_docstring(tree):
        yield module_name
    for node in tree.body:
        if is_bare(node):
            yield f"{module_name}.{node.name}"
        for member in filter(is_bare, node.body if isinstance(node, ast.ClassDef) else ()):
            if not inspect.getdoc(
                getattr(getattr(import_module(module_name), node.name), member.name)
            ):
                yield f"{module_name}.{node.name}.{member.name}"


def is_bare(node):
    is_public = isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
    return (is_public or isinstance(node, ast.ClassDef)) and not ast.get_docstring(node)


def test_every_module_class_and_public_function_has_a_docstring():
    missing = []
    for file in SOURCES:
        name = ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        missing += undocumented(file, name)
    assert missing == []

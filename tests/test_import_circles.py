"""No module imports itself by way of others, even from inside a function."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from authoring import write
from support import ROOT


def imports_under(package):
    files = {
        ".".join(file.relative_to(package.parent).with_suffix("").parts): file
        for file in package.rglob("*.py")
    }
    files = {name.removesuffix(".__init__"): file for name, file in files.items()}
    return {name: set(imported_by(file, files)) & set(files) for name, file in files.items()}


def imported_by(file, modules):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{file} has a relative import"
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                yield submodule if submodule in modules else node.module


def circle_in(imports):
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def test_referee_has_no_import_circle():
    imports = imports_under(ROOT / "referee")
    assert "referee.bots.archives.unpack" in imports["referee.bots.cache"]
    assert circle_in(imports) == []


def test_a_circle_through_a_function_and_a_package_is_found():
    write("kit/__init__.py", "from kit import a")
    write("kit/a.py", "import kit.b")
    write("kit/b.py", "def late(): from kit import NAME")
    assert set(circle_in(imports_under(Path("kit")))) == {"kit", "kit.a", "kit.b"}

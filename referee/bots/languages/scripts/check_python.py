"""Compiles what a Python bot is sure to load, and looks for what that imports.

The bot's own interpreter runs this, after `arrange.py`, so it keeps to older Pythons' syntax.
"""

import ast
import os
import resource
import sys
from contextlib import suppress
from importlib.machinery import PathFinder

GUARDS = ("__name__", "__main__")
# Code that holds one of these may find modules where this check does not look.
PATH_TRICKS = (b"sys.path", b"import path", b"sys.modules", b"meta_path", b"addsitedir", b"pip")
LARGEST_TREE = 1 << 20  # bytes of source; a larger file is only compiled


def fail(cause, detail=""):
    """Report why the bot cannot start, and exit."""
    sys.stdout.buffer.write((cause + "\n" + detail).encode(errors="replace"))
    sys.exit(1)


def parse(path, text):
    """Compile a file and return its statements, or fail with its syntax error."""
    try:
        compile(text, path, "exec", dont_inherit=True)
    except SyntaxError as error:
        said = f"line {error.lineno or 1}: {type(error).__name__}: {error.msg}"
        line = (error.text or "").rstrip()[:200]
        fail(f"{path} does not compile: {said}", f"{os.path.basename(path)}, {said}\n{line}")
    except ValueError as error:
        fail(f"{path} does not compile: {error}")
    except (MemoryError, RecursionError):
        sys.exit(2)
    return ast.parse(text).body if len(text) < LARGEST_TREE else []


def is_main_guard(node):
    """Whether a statement is `if __name__ == "__main__"`."""
    return isinstance(node, ast.If) and all(word in ast.dump(node.test) for word in GUARDS)


def catches_syntax_errors(node):
    """Whether a `try` would survive importing a file that does not compile."""
    caught = [ast.dump(each.type) if each.type else "Exception" for each in node.handlers]
    return any("Exception" in name or "SyntaxError" in name for name in caught)


def imports_in(body, is_main):
    """Yield each import that play would reach, and whether the bot cannot even start without it."""
    functions = {node.name: node for node in body if isinstance(node, ast.FunctionDef)}
    waiting, at_start = [], True
    for node in body:
        at_start = (
            at_start and not isinstance(node, (ast.For, ast.While)) and not is_main_guard(node)
        )
        waiting.append((node, at_start, False))
    for node, needed, in_loop in waiting:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            yield node, needed
            continue
        inner = list(ast.iter_child_nodes(node))
        if is_main_guard(node):
            inner = node.body if is_main else []
        elif isinstance(node, ast.Name) and node.id in functions:
            inner = functions.pop(node.id).body
        elif isinstance(node, ast.If) and (not in_loop or isinstance(node.test, ast.Name)):
            inner = [node.test]
        elif isinstance(node, ast.Try):
            inner = [] if catches_syntax_errors(node) else node.body
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            inner = []
        in_loop = in_loop or isinstance(node, (ast.For, ast.While))
        waiting += [(child, False, in_loop) for child in inner]


def files_of(parts, places):
    """Yield the source file of each package on the way to a module, and its own."""
    for part in parts:
        spec = PathFinder.find_spec(part, places)
        if spec is None:
            return
        if (spec.origin or "").endswith(".py"):
            yield spec.origin
        places = list(spec.submodule_search_locations or ())


def loaded_by(node, path, top, aliases):
    """Yield the source files that one import statement loads."""
    level, module = getattr(node, "level", 0), getattr(node, "module", None) or ""
    for name in node.names:
        parts = [part for part in (module + "." + name.name).split(".") if part]
        if level:
            yield from files_of(parts, [os.path.normpath(path + "/.." * level)])
        elif parts[0] in aliases:
            yield from files_of(["__init__"], [top])
            yield from files_of(parts[1:], [top])
        elif parts[0] not in sys.builtin_module_names:
            yield from files_of(parts, SEARCHED)


def is_absent(name):
    """Whether no module of this name can be found."""
    if name in sys.modules or PathFinder.find_spec(name, SEARCHED):
        return False
    return not any(finder.find_spec(name, None) for finder in sys.meta_path)


def check(top, main, aliases, follow):
    """Compile the main file and, with `follow`, all that it imports of the bot's own code."""
    paths, absent, has_tricks = {main: True}, [], False
    waiting = [main]
    for path in waiting:
        with open(path, "rb") as file:
            text = file.read()
        body = parse(path, text)
        if not has_tricks and any(trick in text for trick in PATH_TRICKS):
            has_tricks = b"sys.path" in text or b"pip" not in text or b"install" in text
            SEARCHED.extend([top] + [each.path for each in os.scandir(top) if each.is_dir()])
        for node, needed in imports_in(body if follow else [], path == main):
            needed = needed and paths[path]
            for found in loaded_by(node, path, top, aliases):
                is_own = found.startswith(top + "/") and "/site-packages/" not in found
                if is_own and found not in paths and not found.startswith(sys.base_prefix + "/lib"):
                    paths[found] = needed
                    waiting.append(found)
            if needed and not getattr(node, "level", 0):
                modules = [node.module] if hasattr(node, "module") else [n.name for n in node.names]
                names = [module.partition(".")[0] for module in modules]
                absent += [(path, name) for name in names if is_absent(name)]
    if absent and not has_tricks:
        fail(
            "{} imports {}, which is neither installed nor among the bot's files. Put it in the"
            " bot's folder, or install it in a Python and choose that Python with `--python`"
            " (in a contest file, with `python`)".format(*absent[0])
        )


begun, memory_mb, scope, top, main, project = sys.argv[1:]
print(begun, flush=True)
with suppress(ValueError, OSError):
    resource.setrlimit(resource.RLIMIT_DATA, (int(memory_mb) << 20,) * 2)
# The bot's folders stay off the real path, where its files would stand in for modules used here.
SEARCHED = search_path(top, main, project.split(), sys.path)  # noqa: F821
with suppress(Exception):  # a fault of this check's is not the bot's
    check(top, main, add_aliases(top, project.split()), scope == "all")  # noqa: F821

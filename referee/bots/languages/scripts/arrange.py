"""Lets a main file import its project's packages, as if the project were installed.

`project` is the words of `Python.project`.
"""

import sys

sys.path[:] = filter(None, sys.path)  # `-c` puts the current folder first

import os  # noqa: E402
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader  # noqa: E402


def search_path(top, main, project, installed):
    """Return the bot's `sys.path`: the `installed` folders, and those of its project."""
    beside = os.path.dirname(os.path.realpath(main))
    if not project:
        return [beside, *installed]
    steps = os.path.relpath(main, top).split("/")[:-1]
    own = [os.path.join(top, *steps[:depth]) for depth in range(len(steps) + 1)]
    own += [os.path.join(folder, "src") for folder in own]
    # In a package, a module called random or types must not hide Python's.
    in_package = os.path.exists(beside + "/__init__.py") or "relative" in project
    return [*installed, *own] if in_package else [beside, *installed, *own]


def add_aliases(top, project):
    """Make the bot's folder a package, under each name that it goes by and no module has."""
    names = [word[3:] for word in project if word.startswith("as=")]
    names = [name for name in names if not PathFinder.find_spec(name)]

    class AliasFinder:
        @staticmethod
        def find_spec(name, path=None, target=None):
            if name not in names:
                return None
            first = top + "/__init__.py"
            loader = SourceFileLoader(name, first) if os.path.exists(first) else None
            spec = ModuleSpec(name, loader, origin=loader and first)
            spec.has_location, spec.submodule_search_locations = bool(loader), [top]
            return spec

    sys.meta_path.append(AliasFinder)
    return names

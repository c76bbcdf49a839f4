"""Starts the main file of a Python project, after `arrange.py`."""

import os
import runpy
import sys


def module_name(top, main, aliases):
    """Return the dotted name under which the main file's relative imports work."""
    folder, name = os.path.split(main[: -len(".py")])
    while folder != top:
        folder, package = os.path.split(folder)
        name = package + "." + name
        if not os.path.exists(folder + "/__init__.py"):
            return name
    return aliases[0] + "." + name


top, main, project = sys.argv[1], sys.argv[2], sys.argv[3].split()
sys.argv[:4] = [main]
aliases = add_aliases(top, project)  # noqa: F821
sys.path[:] = search_path(top, main, project, sys.path)  # noqa: F821
if "relative" in project:
    names = runpy.run_module(module_name(top, main, aliases), run_name="__main__", alter_sys=True)
else:
    names = runpy.run_path(main, run_name="__main__")
for word in project:
    if word.startswith("call="):
        sys.exit(names[word[5:]]())

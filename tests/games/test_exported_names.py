"""`referee.games` and `referee.stats` export the names that the user docs show, and no others."""

import re
from importlib import import_module
from types import ModuleType

import pytest
from support import ROOT

EXPORTED = {
    "referee.games": {
        "Dice",
        "Game",
        "IllegalMove",
        "ImpossibleDeal",
        "Option",
        "Scene",
        "SimultaneousState",
        "State",
        "TeamGame",
        "highlight",
    },
    "referee.stats": {"estimate", "llr", "ratings"},
}
PAGES = {"referee.games": "docs/reference/games.md", "referee.stats": "docs/statistics.md"}


@pytest.mark.parametrize("package", EXPORTED)
def test_a_package_exports_exactly_these_names(package):
    module = import_module(package)
    public = {
        name
        for name, value in vars(module).items()
        if not name.startswith("_") and not isinstance(value, ModuleType)
    }
    assert public == set(module.__all__) == EXPORTED[package]


@pytest.mark.parametrize("package", EXPORTED)
def test_each_exported_name_is_shown_as_code_on_its_page(package):
    code = re.findall(r"```.*?```|`[^`]*`", (ROOT / PAGES[package]).read_text(), re.DOTALL)
    assert EXPORTED[package] <= set(re.findall(r"\w+", " ".join(code)))

"""The examples on these pages run as they are printed."""

import doctest
import shutil

import pytest
from pages import commands, run_example, save_files
from support import ROOT


@pytest.mark.parametrize(
    "name",
    [
        "README.md",
        "docs/leagues.md",
        "docs/matches.md",
        "docs/outside.md",
        "docs/reference/python.md",
        "docs/tuning.md",
    ],
)
def test_the_examples_on_a_page(name):
    shutil.copytree(ROOT / "docs/examples", "docs/examples")
    save_files(ROOT / name)
    examples = list(commands(ROOT / name))
    assert examples
    for command, output in examples:
        run_example(command, output)


def test_the_figures_on_the_statistics_page():
    page = str(ROOT / "docs/statistics.md")
    result = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed

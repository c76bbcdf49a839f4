"""The manual's examples run as they are printed."""

import ast
import doctest
import re
import shutil

import pytest
from pages import blocks, commands, run_example, save_files
from support import ROOT, need_sandbox

# These pages need more set-up or checking, so each has a test beside those of its feature.
TESTED_ELSEWHERE = {
    "autograders",
    "classes",
    "engines",
    "games",
    "review",
    "training",
    "tutorial",
}
NEED_THE_SANDBOX = {"contests", "sandbox"}
GUIDES = [page for page in ROOT.glob("docs/*.md") if page.stem not in TESTED_ELSEWHERE]
PAGES = sorted([ROOT / "README.md", *GUIDES, *ROOT.glob("docs/reference/*.md")])


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if blocks(page, "console")],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_the_examples_on_a_page(page):
    if page.stem in NEED_THE_SANDBOX:
        need_sandbox()
    shutil.copytree(ROOT / "docs/examples", "docs/examples")
    save_files(page)
    examples = list(commands(page))
    assert examples
    for command, output in examples:
        run_example(command, output)


def test_the_messages_that_troubleshooting_quotes_are_in_the_source():
    trees = (ast.parse(file.read_bytes()) for file in ROOT.glob("referee/**/*.py"))
    nodes = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant))
    texts = "\n".join(node.value for node in nodes if isinstance(node.value, str))
    page = (ROOT / "docs/troubleshooting.md").read_text("utf-8")
    quoted = re.findall(r"^\| [^|`]*`([^`]+)`", page, re.M)
    assert len(quoted) > 20
    # These parts are filled in when a message is made.
    fixed = [part for text in quoted for part in re.split(r"'NAME'|(?<=^forfeit, )", text)]
    assert [part for part in fixed if part not in texts] == []


def test_the_figures_on_the_statistics_page():
    page = str(ROOT / "docs/statistics.md")
    result = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed

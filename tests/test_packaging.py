"""The package as users get it: from a wheel, away from the checkout."""

import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from support import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("protocols/*.md")]


def test_a_wheel_holds_all_that_the_commands_need(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall("installed")
        assert {name.split("/")[0].split("-")[0] for name in wheel.namelist()} == {"referee"}
    assert Path("installed/referee/_data/protocols/log.schema.json").exists()

    def referee(words):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
        command = [sys.executable, "-m", "referee", *words.split()]
        return subprocess.check_output(command, env=environment, text=True)

    assert str(tmp_path / "installed/referee/_data/sample_bots") in referee("bots --json")
    referee("new python mine --game dendoku")
    referee("play dendoku mine greedy random random --log game.yaml")
    referee("replay game.yaml --html game.html")
    assert "all sound" in referee("verify game.yaml")


def test_playing_a_game_imports_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "referee", "play", "dominoes"]
    said = subprocess.run([*command, "heavy", "random"], capture_output=True, text=True).stderr
    imported = set(re.findall(r"\| +([\w.]+)$", said, re.MULTILINE))
    assert "typer" in imported
    assert not imported & {"distributed", "jinja2", "numpy", "pydantic", "rich", "yaml"}
    assert "referee.output.terminal.game" in imported
    assert not imported & {"glob", "referee.base.yaml_node", "referee.output.terminal.person"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_in_the_manual_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]

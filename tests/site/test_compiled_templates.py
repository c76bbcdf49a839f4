import shutil
from pathlib import Path

import pytest
from support import run


@pytest.mark.parametrize("damage", ["none", "cut short", "garbled", "not a folder"])
def test_a_page_is_the_same_whatever_became_of_the_kept_templates(damage, monkeypatch):
    monkeypatch.setenv("REFEREE_CACHE", str(Path("cache").absolute()))
    run("play", "dominoes", "random", "random", "--log", "g.yaml")
    run("replay", "g.yaml", "--html", "first.html")
    kept = list(Path("cache/templates").iterdir())
    assert kept
    for file in kept:
        if damage in ("cut short", "garbled"):
            file.write_bytes(file.read_bytes()[:20] + b"\xff" * 99 * (damage == "garbled"))
    if damage == "not a folder":
        shutil.rmtree("cache/templates")
        Path("cache/templates").touch()
    run("replay", "g.yaml", "--html", "second.html")
    assert Path("second.html").read_bytes() == Path("first.html").read_bytes()

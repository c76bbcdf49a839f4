"""The drawing that docs/drawing.md makes."""

from pathlib import Path

import pages
from playing import FIVES
from support import ROOT, run

GUIDE, GAME = ROOT / "docs/drawing.md", FIVES.with_name("drawn_fives.py")


def test_the_guide_shows_the_files_as_they_are():
    assert pages.blocks(GUIDE, "python") == [f"# {GAME.name}\n{GAME.read_text()}"]
    assert pages.blocks(GUIDE, "js") == [FIVES.with_name("draw.js").read_text()]
    assert pages.blocks(GUIDE, "css") == [FIVES.with_name("draw.css").read_text()]


def test_a_seat_sees_only_its_own_cards(page):
    run("play", GAME, "random", "random", "random", "--seed", 1, "--log", "game.yaml")
    run("replay", "game.yaml", "--game", GAME, "--html", "game.html")
    page.goto(f"{Path('game.html').resolve().as_uri()}#turn=9")
    page.wait_for_selector("body:not([aria-busy])")
    cards, stage = page.locator(".fives-card"), page.locator("#stage")
    assert cards.all_inner_texts() == list("259579467")
    assert "The next card is 4" in stage.inner_text()
    page.select_option("#view", "0")
    assert cards.all_inner_texts() == [*"259", *[""] * 6]
    assert page.locator(".fives-card.legal").count() == 3
    assert "The next card" not in stage.inner_text()
    page.keyboard.press("End")
    assert cards.count() == 0

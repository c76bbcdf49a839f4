"""Plays real games and a contest with the sample bots, and takes the pictures in this folder.

    python docs/pictures/make.py

It needs Chromium on PATH, and the package playwright.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

import referee
from referee.engine.game_process import find_game
from referee.engine.replay import walk

HERE = Path(__file__).parent
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def run(*words: object) -> None:
    subprocess.run([sys.executable, "-m", "referee", *map(str, words)], check=True)


def replay_address(log: Path, turn: int) -> str:
    run("replay", log, "--html", log.with_suffix(".html"))
    return f"{log.with_suffix('.html').as_uri()}#turn={turn}"


def dominoes(folder: Path) -> str:
    """The longest line of a few games that still leaves tiles in the boneyard."""
    moments = []
    for seed in range(12):
        file = folder / f"dominoes-{seed}.yaml"
        log = referee.play("dominoes", ["guesser", "blocker"], seed=seed, log=file)
        steps = walk(log, find_game("dominoes"))
        moments += [
            (s.number, file)
            for s in steps
            if min(map(len, (s.state.boneyard, *s.state.hands))) >= 2
        ]
    turn, file = max(moments)
    return replay_address(file, turn)


def dendoku(folder: Path) -> str:
    """The last move of those that complete the most lines."""
    file = folder / "dendoku.yaml"
    log = referee.play("dendoku", ["expert", "cautious", "multiples", "greedy"], seed=1, log=file)
    steps = walk(log, find_game("dendoku"))
    _, turn = max((len(step.state.last_lines), step.number) for step in steps if step.state.bag)
    return replay_address(file, turn)


def bracket(folder: Path) -> str:
    bots = ["expert", "guesser", "blocker", "variety", "doubles", "heavy", "random"]
    contest = {
        "name": "Sample cup",
        "game": "dominoes",
        "seed": "the pictures in the manual",
        "sandbox": False,
        "bots": [*bots, {"name": "random again", "bot": "random"}],
        "stages": [{"name": "Finals", "format": "double-elimination", "games": 40}],
    }
    (folder / "contest.yaml").write_text(json.dumps(contest))
    referee.tournament(folder / "contest.yaml", out=folder / "cup")
    run("report", folder / "cup")
    return (folder / "cup" / "site" / "index.html").as_uri()


def photograph(browser: Browser, name: str, address: str, scheme: str = "light") -> None:
    page = browser.new_page(viewport={"width": 1280, "height": 760}, color_scheme=scheme)
    page.goto(address)
    page.wait_for_selector("body:not([aria-busy])")
    page.evaluate("document.fonts.ready")
    page.screenshot(path=HERE / f"{name}.png")


def main() -> None:
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        sys.exit("Chromium is not on PATH")
    with tempfile.TemporaryDirectory() as name:
        addresses = {make.__name__: make(Path(name)) for make in (dominoes, dendoku, bracket)}
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=program, args=QUIET)
            for picture, address in addresses.items():
                photograph(browser, picture, address, "dark" if picture == "dendoku" else "light")


if __name__ == "__main__":
    main()

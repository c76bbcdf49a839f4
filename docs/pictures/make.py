"""Plays real games and a contest with the sample bots, and takes the pictures in this folder.

    python docs/pictures/make.py

It needs Chromium on PATH, and the packages playwright and pillow.
"""

import io
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

import referee
from referee.catalog import find_game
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
    """Late in the longest of a few games, when the line has turned its corners."""
    files = [folder / f"dominoes-{seed}.yaml" for seed in range(12)]
    for seed, file in enumerate(files):
        referee.play("dominoes", ["guesser", "blocker"], seed=seed, log=file)
    turns, file = max((len(referee.load_log(file).turns), file) for file in files)
    return replay_address(file, turns - 5)


def dendoku(folder: Path) -> str:
    """The move that completes the most lines."""
    file = folder / "dendoku.yaml"
    log = referee.play("dendoku", ["expert", "cautious", "multiples", "greedy"], seed=1, log=file)
    steps = walk(log, find_game("dendoku"))
    _, earliest = max((len(step.state.last_lines), -step.number) for step in steps)
    return replay_address(file, -earliest)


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
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    # A palette makes the file a third of the size. Extra passes keep the small, bright marks.
    small = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=3)
    small.save(HERE / f"{name}.png", optimize=True)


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

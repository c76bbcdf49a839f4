"""Plays real games and a contest with the sample bots, and takes the pictures in this folder.

    python docs/pictures/make.py

It needs Chromium on PATH, the sandbox, and the extra `test`.
"""

import csv
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from queue import Queue
from threading import Event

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


def fives(folder: Path) -> str:
    """The drawing that docs/drawing.md makes, as the first seat saw it."""
    game, log = HERE.parent / "examples/fives/drawn_fives.py", folder / "fives.yaml"
    run("play", game, "Ana=random", "Bob=random", "Cyd=random", "--seed", 1, "--log", log)
    run("replay", log, "--game", game, "--html", log.with_suffix(".html"))
    return f"{log.with_suffix('.html').as_uri()}#turn=9&seat=0"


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


@contextmanager
def season(folder: Path) -> Iterator[str]:
    """Serve an entrant's page that has a good upload, and then a broken one."""
    (folder / "people.csv").write_text("name,alias\nAna Lima,Owl\n")
    (folder / "season.yaml").write_text(
        "{name: Spring cup, game: dominoes, roster: people.csv, deadline: 2030-03-01T17:00Z,"
        " bots: [random, variety, expert]}"
    )
    run("new", "python", folder / "owl", "--game", "dominoes")
    (folder / "bot.py").write_text("import sys\n\nfor line in sys.stdin\n    pass\n")
    stop, heard = Event(), Queue[str]()
    with ThreadPoolExecutor(1) as pool:
        keywords = {"port": 0, "stop": stop, "on_start": heard.put, "on_message": heard.put}
        pool.submit(referee.serve, folder / "season.yaml", out=folder / "season", **keywords)
        try:
            url = heard.get(timeout=60)
            with open(folder / "season/private/links.csv") as file:
                link = url + next(csv.DictReader(file))["path"][1:]
            for bot in ("owl", "bot.py"):
                referee.submit(link, folder / bot)
            while "rests" not in heard.get(timeout=300):
                pass
            yield link
        finally:
            stop.set()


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
        makers = dominoes, dendoku, fives, bracket
        addresses = {make.__name__: make(Path(name)) for make in makers}
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=program, args=QUIET)
            for picture, address in addresses.items():
                photograph(browser, picture, address, "dark" if picture == "dendoku" else "light")
            with season(Path(name)) as address:
                photograph(browser, "season", address)


if __name__ == "__main__":
    main()

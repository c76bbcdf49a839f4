"""Small real contests, and reading their sites without a browser."""

import json
from contextlib import suppress
from html.parser import HTMLParser
from urllib.parse import urldefrag
from zipfile import ZipFile

from support import run

import referee
from referee.runs.about import ABOUT_FILE

SEED = "5eed-that-must-stay-secret-0123456789"
CRASHER = """
import sys
input()
print("ready")
while not input().startswith("go"):
    pass
sys.exit("STDERR-SAID <b id=injected>")  # SOURCE-SAID
"""


def play_contest(folder, bots, stages, stop_after=None, on_update=None, **settings):
    """Play a contest in `folder`/out, interrupted once `stop_after` games have come in."""
    contest = {"game": "dominoes", "seed": SEED, "sandbox": False, "name": "Cup", **settings}
    file, out = folder / "contest.yaml", folder / "out"
    file.write_text(json.dumps({**contest, "bots": bots, "stages": stages}))
    updates = []

    def update(_):
        updates.append(on_update and on_update(out))
        if stop_after is not None and len(updates) > stop_after:
            raise KeyboardInterrupt

    with suppress(KeyboardInterrupt):
        referee.tournament(file, out=out, on_update=update)
    return out


def warnings_of(out):
    """What the command says when it first keeps the about file and the game of this contest."""
    (out / ABOUT_FILE).unlink()
    return run("tournament", out.with_name("contest.yaml"), "--out", out).stderr


def random_bots(count):
    return [{"name": f"Contender number {number}", "bot": "random"} for number in range(count)]


def contents(folder):
    """Every file under a folder, by its path there."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): _text_of(path) for path in files}


def _text_of(path):
    if path.suffix != ".zip":
        return path.read_text("utf-8")
    return "".join(f"{name}\n{text}" for name, text in unzipped(path).items())


def unzipped(path):
    """The text of every file in a zip, by its name there."""
    with ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


class _Links(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = []

    def handle_starttag(self, tag, attributes):
        self.found += [value for name, value in attributes if name in ("href", "src")]


def reachable(site):
    """The files that links lead to from the first page. Each must exist, inside the site."""
    seen, waiting = set(), [(site / "index.html").resolve()]
    while waiting:
        file = waiting.pop()
        if file in seen:
            continue
        seen.add(file)
        assert file.is_file(), file
        if file.suffix == ".html":
            links = _Links()
            links.feed(file.read_text("utf-8"))
            targets = (urldefrag(link).url for link in links.found if not link.startswith("data:"))
            waiting += [(file.parent / target).resolve() for target in targets if target]
    return {file.relative_to(site.resolve()).as_posix() for file in seen}

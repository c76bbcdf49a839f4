"""Makes the bots, runs, contests and books that `commands.py` gives to the commands."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from common import HERE
from measure import referee

FIVES = HERE.resolve().parent / "docs/examples/fives/fives.py"
SEED = "9b1f4c7a20e85d36f1a9c04b7e52d8a3"
_STRIDE = 26_604_337


class Inputs:
    """A folder of inputs. Each program and each match is made only once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.program, self.match = cache(self._program), cache(self._match)

    @property
    def bot(self) -> str:
        """A bot for any game that answers at once."""
        return self.program("instant")

    @property
    def engine(self) -> str:
        """A UCI engine that answers at once."""
        return self.program("instant_uci")

    def bots(self, count: int = 2) -> list[str]:
        return [f"bot{number}={self.bot}" for number in range(count)]

    def contest(self, folder: Path, entrants: int, stage: dict[str, Any], **keys: Any) -> str:
        """Write a contest of Dominoes into a folder, and return the file's name there."""
        bots = [{"name": f"bot{number}", "bot": self.bot} for number in range(entrants)]
        contest = {"game": "dominoes", "seed": SEED, "sandbox": False, "bots": bots, **keys}
        (folder / "contest.yaml").write_text(json.dumps({**contest, "stages": [stage]}))
        return "contest.yaml"

    def fresh_match(self, games: int) -> Path:
        """Return a match of Dominoes without whatever earlier commands added to it."""
        out = self.match(games)
        for name in ("site", "private", "reviews"):
            shutil.rmtree(out / name, ignore_errors=True)
        return out

    def book(self, form: str, positions: int) -> Path:
        """Write a chess book, and return its path. `form` is `epd` or `pgn`."""
        path = self.folder / f"book-{positions}.{form}"
        with open(path, "w") as book:
            if form == "epd":
                book.writelines(_pawn_positions(positions))
            else:
                # Another process writes it, since this one's memory counts in every measurement.
                words = [sys.executable, str(HERE / "pgn_book.py"), str(positions)]
                subprocess.run(words, stdout=book, check=True)
        return path

    def _program(self, name: str) -> str:
        subprocess.run(["cc", "-O2", "-o", self.folder / name, HERE / f"{name}.c"], check=True)
        return str(self.folder / name)

    def _match(self, games: int) -> Path:
        out = self.folder / f"match-{games}"
        words = ["match", "dominoes", *self.bots(), "--games", games, "--seed", SEED, "--out", out]
        referee(self.folder, *words)
        return out


def _pawn_positions(count: int) -> Iterator[str]:
    """Yield the lines of an EPD book in which only the pawns have moved."""
    # The stride shares no factor with 3, so no position comes twice.
    for number in range(0, count * _STRIDE, _STRIDE):
        steps = [number // 3**place % 3 for place in range(16)]
        black = [_pawns("p", steps[:8], step) for step in (0, 1, 2)]
        white = [_pawns("P", steps[8:], step) for step in (2, 1, 0)]
        yield "/".join(["rnbqkbnr", *black, *white, "RNBQKBNR w KQkq - 0 9\n"])


def _pawns(letter: str, steps: list[int], wanted: int) -> str:
    """Return the rank of a FEN that has the pawns which have gone `wanted` steps."""
    return _rank("".join([letter if step == wanted else "." for step in steps]))


@cache
def _rank(squares: str) -> str:
    for count in range(8, 0, -1):
        squares = squares.replace("." * count, str(count))
    return squares

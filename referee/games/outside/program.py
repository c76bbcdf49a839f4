"""The program of an outside game, and how its command is filled in for one game."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from referee.games.outside.results import ResultForm

# `{size}` stands for a value, `{{size}}` for those very letters, and `${size}` is a shell's own.
_PLACEHOLDER = re.compile(r"\{(\{[A-Za-z_][\w-]*\})\}|(?<!\$)\{([A-Za-z_][\w-]*)\}", re.ASCII)
ONE_BOT = re.compile(r"bot[1-9][0-9]?")
COMMON_WORDS = ("seed", "players")
RUNNER_WORDS = ("bots", "replay", "dir")


class Program(NamedTuple):
    """What a game's YAML file says about its judge or runner. protocols/outside.md has the keys."""

    words: tuple[str, ...]
    build: str = ""
    files: tuple[str, ...] = ()  # globs
    game_ms: int | None = None
    seed_line: bool = False
    forfeit_line: bool = False
    suffix: str = ""
    result: ResultForm | None = None

    def command(self, values: Mapping[str, str], bots: Sequence[str] = ()) -> list[str]:
        """Return the command's words, with `values` and the paths of `bots` filled in.

        A word for a seat that this game lacks is left out, with the flag that comes before it.
        """
        values = {**values, "bots": " ".join(bots)}
        values |= {f"bot{number}": bot for number, bot in enumerate(bots, 1)}
        words: list[str] = []
        for word in self.words:
            if word == "{bots}":
                words += bots
            elif placeholders([word]) <= values.keys():
                words.append(_PLACEHOLDER.sub(lambda found: found[1] or values[found[2]], word))
            elif words and words[-1].startswith("-") and not word.startswith("-"):
                words.pop()
        return words


def placeholders(words: Sequence[str]) -> set[str]:
    """Return the names that these words have in braces."""
    return {found[2] for word in words for found in _PLACEHOLDER.finditer(word) if found[2]}
